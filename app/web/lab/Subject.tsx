import type { ReactNode } from "react";
import type { Scenario } from "../../../sim/scenario/schema";
import { t } from "../../words";
import "../../words/teach";
import "./lab.css";
import { titleOf } from "./library";
import { isEdited, type Setup } from "./setup";

interface Props {
  readonly setup: Setup;
  /** The scenario as it was opened. */
  readonly original: Scenario;
  readonly isHidden: boolean;
}

/** A page's title, tagged once the run is no longer the one that it was written for. */
export function Subject({ setup, original, isHidden }: Props): ReactNode {
  return (
    <div className="subject">
      <h1>{isHidden ? t("teach.title") : titleOf(setup)}</h1>
      {isEdited(setup, original) && <span className="edited">{t("page.edited")}</span>}
    </div>
  );
}
