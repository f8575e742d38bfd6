import { memo, type ReactNode, useMemo } from "react";
import type { Preset } from "../../../sim/names";
import { ROW_COUNT, rowOf } from "../../../sim/scenario/rows";
import type { Scenario } from "../../../sim/scenario/schema";
import { t } from "../../words";
import { FaultChips } from "../lab/FaultChips";
import { useVerdictHidden } from "../lab/hidden-verdict";
import { PresetOptions } from "../lab/PresetOptions";
import { SheetButton } from "../lab/SheetButton";
import { Subject } from "../lab/Subject";
import { isEdited, type Setup, scenariosOf, withoutFault } from "../lab/setup";
import { closeSheet, openSheet } from "../lab/sheet";
import type { Lab, LabStore } from "../lab/store";
import { UndoButtons } from "../lab/UndoButtons";
import { Options, Picker } from "../ui/Picker";
import { useLanguage } from "../ui/use-language";
import { QUESTIONS, type Question, questionOf, readyMade } from "./ready-made";
import { comparisons } from "./store";

const FROM_LAB = "lab";
/** What the Lab's lock is set against, if the Lab has no second run. */
const USUAL_LOCKS: readonly Preset[] = ["watchdog", "redlock", "zookeeper"];

function fromLab({ setup, original }: NonNullable<Lab["history"]>["present"]): Setup {
  const { scenario, rival } = setup;
  const origin = isEdited(setup, original) ? ({ ...setup.origin, isEdited: true } as const) : setup.origin;
  // A fork has other buyers or faults, so it cannot be a row.
  const rows = scenariosOf(rival?.kind === "fork" ? { ...setup, rival: null } : setup).map((each) =>
    rowOf(scenario, each),
  );
  const usual = USUAL_LOCKS.filter((preset) => preset !== scenario.lock.preset).map((preset) => ({
    lock: { preset },
  }));
  return { origin, scenario, rival: null, rows: rows.length > 1 ? rows : [...rows, ...usual] };
}

interface Props {
  readonly lab: LabStore;
  readonly setup: Setup;
  /** The scenario as it was opened. */
  readonly original: Scenario;
  /** Tells clients from servers. */
  readonly clients: ReadonlyMap<string, unknown>;
}

/** What is compared, and the controls that change all rows at once. */
export const CompareBar = memo(function CompareBar({ lab, setup, original, clients }: Props): ReactNode {
  useLanguage();
  const { scenario, rows = [] } = setup;
  const isFull = rows.length >= ROW_COUNT.most;
  const { show, change } = comparisons.getState();
  const isHidden = useVerdictHidden(comparisons);
  const question = useMemo(() => (isHidden ? undefined : questionOf(setup)), [isHidden, setup]);

  function choose(choice: string): void {
    const { history, isVerdictHidden } = lab.getState();
    if (choice !== FROM_LAB) void show(readyMade(choice as Question));
    else if (history !== null) void show(fromLab(history.present), isVerdictHidden);
  }
  function add(preset: Preset): void {
    if (preset === "program") openSheet({ kind: "code" });
    void change({ rows: [...rows, { lock: { preset } }] });
  }
  function removeFault(index: number): void {
    closeSheet();
    void change({ scenario: withoutFault(scenario, index) });
  }

  return (
    <div className="compare-bar flow">
      <Subject setup={setup} original={original} isHidden={isHidden} />
      <Picker label={t("compare.page.question")} value={question ?? ""} onChange={choose}>
        {question === undefined && <option value="">{t("compare.page.ownQuestion")}</option>}
        <Options choices={QUESTIONS} nameOf={(each) => t(`compare.ready.${each}.question`)} />
        <option value={FROM_LAB}>{t("compare.page.fromLab")}</option>
      </Picker>
      <div className="compare-controls flow">
        <FaultChips faults={scenario.faults} clients={clients} onRemove={removeFault} />
        <div className="setup-actions">
          <SheetButton sheet={{ kind: "newFault" }}>{t("page.addFault")}</SheetButton>
          <SheetButton sheet={{ kind: "settings" }}>{t("page.more")}</SheetButton>
          <Picker<Preset> hidesLabel label={t("compare.page.add")} value="" disabled={isFull} onChange={add}>
            <option value="" disabled>
              {t(isFull ? "compare.page.full" : "compare.page.add", { count: ROW_COUNT.most })}
            </option>
            <PresetOptions />
          </Picker>
          <UndoButtons lab={comparisons} />
        </div>
      </div>
      {question && (
        <p className="answer" data-testid="answer">
          {t(`compare.ready.${question}.answer`)}
        </p>
      )}
    </div>
  );
});
