import type { ReactNode } from "react";
import { t } from "../../words";
import type { LabStore } from "../lab/store";
import { retryWith } from "./open";
import ProgramEditor from "./ProgramEditor";
import type { ProgramTrouble } from "./trouble";

/** The program that keeps a scenario from opening. With no run, it has no place in the panel. */
export default function ProgramMender({
  lab,
  trouble,
}: {
  readonly lab: LabStore;
  readonly trouble: ProgramTrouble;
}): ReactNode {
  const { program, attempt } = trouble;
  return (
    <div className="card program-mender">
      <ProgramEditor
        heading={<p className="hint">{t("editor.mend")}</p>}
        program={program}
        owner={attempt.lineage}
        onChange={(code) => retryWith(lab, attempt, code)}
        trouble={trouble}
        isStopTold
      />
    </div>
  );
}
