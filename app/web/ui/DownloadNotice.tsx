import type { ReactNode } from "react";
import { t } from "../../words";
import { Button } from "./Button";

/** A browser remembers a script that failed until the page is loaded again. The address keeps the work. */
const reload = (): void => location.reload();

export function DownloadNotice({ onRetry = reload }: { readonly onRetry?: () => void }): ReactNode {
  return (
    <div className="card notice tone-bad">
      <p role="alert">{t("page.trouble.download")}</p>
      <Button onClick={onRetry}>{t("page.retry")}</Button>
    </div>
  );
}
