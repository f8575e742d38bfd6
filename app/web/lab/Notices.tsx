import { lazy, type ReactNode } from "react";
import { useStore } from "zustand";
import { t } from "../../words";
import { withWords } from "../../words/i18n";
import { describeThrown } from "../../words/scripts";
import { OnDemand } from "../ui/Boundary";
import { Button } from "../ui/Button";
import { DownloadNotice } from "../ui/DownloadNotice";
import { scriptTroubleOf } from "./script-trouble";
import type { LabStore, Trouble } from "./store";

const ProblemList = lazy(() => withWords(import("./ProblemList")));
const ScriptMender = lazy(() => withWords(import("./ScriptMender")));

interface NoticesProps {
  readonly lab: LabStore;
  /** Offers an editor for a script that keeps a scenario from opening. */
  readonly mendsScripts?: boolean;
}

/** What kept a scenario from being shown, or how far a long run has come. */
export function Notices({ lab, mendsScripts }: NoticesProps): ReactNode {
  const trouble = useStore(lab, (state) => state.trouble);
  const progress = useStore(lab, (state) => state.progress);
  const isNameHidden = useStore(
    lab,
    ({ isVerdictHidden, shown, trouble }) =>
      isVerdictHidden && (!shown || shown.setup.origin === trouble?.origin),
  );
  const original = useStore(lab, (state) => state.shown?.original);
  const { cancel, dismiss, retry } = lab.getState();

  if (progress !== null) {
    return (
      <div className="card notice tone-unsure">
        <p role="status">{t("page.progress", { count: progress })}</p>
        <Button onClick={cancel}>{t("page.cancel")}</Button>
      </div>
    );
  }
  if (trouble === null) return null;
  const name = isNameHidden ? t("page.scenario") : trouble.origin.name;
  const script = scriptTroubleOf(trouble);
  return (
    <>
      <TroubleNotice trouble={trouble} name={name} onDismiss={dismiss} onRetry={retry} />
      {mendsScripts && script && script.attempt.original !== original && (
        <OnDemand>
          <ScriptMender lab={lab} trouble={script} />
        </OnDemand>
      )}
    </>
  );
}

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
              <li>{describeThrown(trouble.thrown)}</li>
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
