import { lazy, type ReactNode } from "react";
import { t } from "../../words";
import { withWords } from "../../words/i18n";
import { OnDemand } from "../ui/Boundary";
import { Button } from "../ui/Button";
import { DownloadNotice } from "../ui/DownloadNotice";
import type { Trouble } from "./store";

const ProblemList = lazy(() => withWords(import("./ProblemList")));
const ThrownItem = lazy(() => withWords(import("./ThrownItem")));

interface Props {
  readonly trouble: Trouble;
  readonly name: string;
  readonly onDismiss: () => void;
  readonly onRetry: () => void;
}

export function TroubleNotice({ trouble, name, onDismiss, onRetry }: Props): ReactNode {
  if (trouble.kind === "download") return <DownloadNotice onRetry={onRetry} />;
  return (
    <div className="card notice tone-bad">
      <div role="alert">
        <b className="inked">{t(`page.trouble.${trouble.kind}`, { name })}</b>
        <OnDemand>
          <ul>
            {trouble.kind === "failed" ? (
              <ThrownItem thrown={trouble.thrown} />
            ) : (
              <ProblemList problems={trouble.problems} isOfForm={trouble.kind === "edit"} />
            )}
          </ul>
        </OnDemand>
      </div>
      <Button onClick={onDismiss}>{t("page.dismiss")}</Button>
    </div>
  );
}
