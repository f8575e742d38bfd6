import { lazy, type ReactNode, use } from "react";
import { useStore } from "zustand";
import type { Playback } from "../../../sim/playback/playback";
import { rowOf, rowScenario } from "../../../sim/scenario/rows";
import { t } from "../../words";
import { rowName } from "../../words/compare";
import { withWords } from "../../words/i18n";
import type { Setup } from "../lab/setup";
import type { Sheet } from "../lab/sheet";
import { ScenarioForm } from "../scenario-editor/ScenarioForm";
import SheetView from "../scenario-editor/SheetView";
import { OnDemand } from "../ui/Boundary";
import { FieldOwner } from "../ui/field/typing";
import { comparisons } from "./store";

const ComparedEditor = lazy(() => withWords(import("../program/ComparedEditor")));

/** The Lab's sheets, but for the settings: here those are either one row's or every row's. */
export default function CompareSheet({
  sheet,
  playback,
}: {
  readonly sheet: Sheet;
  readonly playback: Playback;
}): ReactNode {
  return (
    <SheetView lab={comparisons} playback={playback} sheet={sheet}>
      {sheet.kind === "row" ? (
        <RowForm index={sheet.index} />
      ) : sheet.kind === "settings" ? (
        <SharedForm />
      ) : sheet.kind === "code" ? (
        <OnDemand>
          <ComparedEditor work={comparisons} />
        </OnDemand>
      ) : undefined}
    </SheetView>
  );
}

const useSetup = (): Setup => useStore(comparisons, (state) => state.setup as Setup);

function RowForm({ index }: { readonly index: number }): ReactNode {
  const { scenario, rows = [] } = useSetup();
  const row = rows[index];
  const owner = use(FieldOwner);
  if (row === undefined) return null;
  return (
    <FieldOwner value={`${owner}/row ${index}`}>
      <h3>{rowName(row)}</h3>
      <ScenarioForm
        parts={["lock"]}
        scenario={rowScenario(scenario, row)}
        onChange={(edited) =>
          comparisons.getState().change({ rows: rows.with(index, rowOf(scenario, edited)) })
        }
      />
    </FieldOwner>
  );
}

function SharedForm(): ReactNode {
  const { scenario, rows = [] } = useSetup();
  return (
    <>
      <p className="inked tone-muted">{t("compare.page.shared")}</p>
      <ScenarioForm
        scenario={scenario}
        presets={rows.map(({ lock }) => lock.preset)}
        without={["lock.preset"]}
        onChange={(edited) => comparisons.getState().change({ scenario: edited })}
      />
    </>
  );
}
