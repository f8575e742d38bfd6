import { lazy, type ReactNode } from "react";
import { useStore } from "zustand";
import { isSame } from "../../../sim/scenario/revise";
import { t } from "../../words";
import { withWords } from "../../words/i18n";
import { codeDrafts } from "../program/drafts";
import { programTroubleOf } from "../program/trouble";
import { OnDemand } from "../ui/Boundary";
import { Button } from "../ui/Button";
import { scriptTroubleOf } from "./script-trouble";
import { programOf } from "./setup";
import { useSheets } from "./sheet";
import type { LabStore } from "./store";
import { TroubleNotice } from "./TroubleNotice";

const ProgramMender = lazy(() => withWords(import("../program/ProgramMender")));
const ScriptMender = lazy(() => withWords(import("./ScriptMender")));

interface Props {
  readonly lab: LabStore;
  /** Offers an editor for a script or a program that keeps a scenario from opening. */
  readonly mendsScripts?: boolean;
}

/** What kept a scenario from being shown, or how far a long run has come. */
export function Notices({ lab, mendsScripts }: Props): ReactNode {
  const trouble = useStore(lab, (state) => state.trouble);
  const progress = useStore(lab, (state) => state.progress);
  const isNameHidden = useStore(
    lab,
    ({ isVerdictHidden, shown, trouble }) =>
      isVerdictHidden && (!shown || shown.setup.origin === trouble?.origin),
  );
  const shown = useStore(lab, (state) => state.shown);
  const stopped = programTroubleOf(trouble);
  const draft = codeDrafts.use(stopped?.attempt.lineage ?? "");
  // The Lab's editor is in the panel, which a sheet covers. Compare's is a sheet.
  const isEditorInView = useSheets(({ sheet }) =>
    shown?.setup.rows ? sheet?.kind === "code" : sheet === null,
  );
  const { cancel, dismiss, retry } = lab.getState();

  if (progress !== null) {
    return (
      <div className="card notice tone-unsure">
        <p role="status">
          {progress === 0 ? t("page.runningCode") : t("page.progress", { count: progress })}
        </p>
        <Button onClick={cancel}>{t("page.cancel")}</Button>
      </div>
    );
  }
  if (trouble === null) return null;
  const name = isNameHidden ? t("page.scenario") : trouble.origin.name;
  const script = scriptTroubleOf(trouble);
  const hasEditor = shown !== null && stopped?.attempt.original === shown.original && programOf(shown.setup);
  // An editor tells what is wrong with its own draft.
  if (hasEditor && isEditorInView && draft && !isSame(stopped?.program, hasEditor)) return null;
  return (
    <>
      <TroubleNotice trouble={trouble} name={name} onDismiss={dismiss} onRetry={retry} />
      {mendsScripts && script && script.attempt.original !== shown?.original && (
        <OnDemand>
          <ScriptMender lab={lab} trouble={script} />
        </OnDemand>
      )}
      {mendsScripts && stopped && !hasEditor && (
        <OnDemand>
          <ProgramMender lab={lab} trouble={stopped} />
        </OnDemand>
      )}
    </>
  );
}
