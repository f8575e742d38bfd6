import type { ReactNode } from "react";
import { t } from "../../words";
import { Button } from "../ui/Button";
import "../../words/teach";
import "./runs.css";

interface Props {
  readonly hint: string;
  readonly onReveal: () => void;
}

/** What stands in a verdict's place while a class is to predict it. */
export function HiddenVerdict({ hint, onReveal }: Props): ReactNode {
  return (
    <div className="hidden-verdict">
      <p>
        <b>{t("teach.hidden")}</b> <span>{hint}</span>
      </p>
      <Button onClick={onReveal}>{t("teach.reveal")}</Button>
    </div>
  );
}
