import { StreamLanguage } from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { type ReactNode, useDeferredValue, useMemo } from "react";
import { useStore } from "zustand";
import type { ScriptName } from "../../../sim/names";
import { type Reading, readScenario } from "../../../sim/scenario/read";
import { isSameRun } from "../../../sim/scenario/revise";
import type { Scenario } from "../../../sim/scenario/schema";
import { fileOf } from "../../../sim/scenario/write";
import { t } from "../../words";
import { describeProblem } from "../../words/problems";
import { describeStop } from "../../words/scripts";
import { scriptTroubleOf } from "../lab/script-trouble";
import type { LabStore, Trouble } from "../lab/store";
import { Button } from "../ui/Button";
import { CodeEditor, type Complaint } from "../ui/code-editor/CodeEditor";
import { useWordedMemo } from "../ui/use-language";
import { Refusal } from "./form/Form";
import { jsonDrafts } from "./json-drafts";
import { placeOfScriptLine } from "./script-place";

const LANGUAGE = StreamLanguage.define(json);

interface Props {
  readonly lab: LabStore;
  readonly scenario: Scenario;
  readonly onChange: (scenario: Scenario) => Promise<void>;
  /** What the text that has not run belongs to. */
  readonly owner: string;
}

/** What is wrong with a text: its own mistakes, or a script in it that has just stopped a run. */
function complaintsOf(text: string, reading: Reading, trouble: Trouble | null): Complaint[] {
  if (!reading.ok)
    return reading.problems.map((problem) => ({
      line: 1,
      ...problem.place,
      message: describeProblem(problem),
    }));
  const { stop, sources } = scriptTroubleOf(trouble) ?? {};
  const source = stop && reading.scenario.scripts?.[stop.script as ScriptName];
  if (stop === undefined || source === undefined || !sources?.includes(source)) return [];
  const place = placeOfScriptLine(text, stop.script, "line" in stop ? stop.line : undefined);
  return [{ line: 1, ...place, message: describeStop(stop) }];
}

export default function JsonEditor({ lab, scenario, onChange, owner }: Props): ReactNode {
  const file = useMemo(() => JSON.stringify(fileOf(scenario), null, 2), [scenario]);
  const draft = jsonDrafts.use(owner);
  const text = draft?.text ?? file;
  const checked = useDeferredValue(text);
  const reading = useMemo(() => readScenario(checked), [checked]);
  const trouble = useStore(lab, (state) => state.trouble);
  const isBusy = useStore(lab, (state) => state.isBusy);
  const complaints = useWordedMemo(
    () => complaintsOf(checked, reading, trouble),
    [checked, reading, trouble],
  );

  /** The text stays until its run is on screen, since that run may be cancelled or stopped. */
  async function apply(): Promise<void> {
    const latest = readScenario(text);
    if (!latest.ok) return;
    await onChange(latest.scenario);
    const shown = lab.getState().shown?.setup.scenario;
    const hasRun = shown !== undefined && isSameRun(shown, latest.scenario);
    if (hasRun && jsonDrafts.get(owner) === draft) jsonDrafts.set(owner, undefined);
  }

  return (
    <div className="json-editor">
      <CodeEditor
        value={text}
        label={t("edit.json.label")}
        language={LANGUAGE}
        diagnostics={complaints}
        onChange={(typed) =>
          jsonDrafts.set(owner, typed === file ? undefined : { base: draft?.base ?? file, text: typed })
        }
        onSubmit={apply}
      />
      {complaints.length > 0 && (
        <Refusal heading={t("edit.notApplied")} reasons={complaints.map(({ message }) => message)} />
      )}
      {draft !== undefined && complaints.length === 0 && !isBusy && (
        <p className="inked tone-unsure">
          {t(draft.base === file ? "edit.json.unapplied" : "edit.json.outdated")}
        </p>
      )}
      <div className="actions">
        <Button className="primary" aria-disabled={draft === undefined || !reading.ok} onClick={apply}>
          {t("edit.json.apply")}
        </Button>
        <Button aria-disabled={draft === undefined} onClick={() => jsonDrafts.set(owner, undefined)}>
          {t("edit.discard")}
        </Button>
      </div>
      <p className="inked tone-muted">{t("edit.json.hint")}</p>
    </div>
  );
}
