import type { Verdict } from "../../../sim/checks/verdict";
import type { WorkloadType } from "../../../sim/names";
import type { Row } from "../../../sim/scenario/rows";
import type { Scenario } from "../../../sim/scenario/schema";
import { type Count, countsOf } from "../../../sim/scenario/workload";
import type { Metrics } from "../../../sim/story/metrics";
import { t } from "../../words";
import { rowNames, verdictNames } from "../../words/compare";
import { notesOn } from "../../words/notes";
import { list, plain } from "../../words/phrase";
import type { Table } from "./table";

/** One row of a comparison, run. The page, its exports and the command line all make their table from these. */
export interface Compared {
  readonly row: Row;
  readonly scenario: Scenario;
  readonly verdict: Verdict;
  readonly ignored: readonly string[];
  readonly metrics: Metrics;
}

const COSTS = ["turnedAway", "medianWaitMs", "worstWaitMs", "outOfOrder", "commands"] as const;
type Figure = Exclude<Count, "left"> | (typeof COSTS)[number];

/** A run's columns. The rows of a comparison share a workload, and so have the same. */
export const figureNamesOf = (workload: WorkloadType = "sale"): Figure[] => [
  ...countsOf(workload).filter((count) => count !== "left"),
  ...COSTS,
];

/** In the order of `figureNamesOf`. */
export function figuresOf({ verdict, metrics }: Compared): (number | null)[] {
  const figures = { ...verdict, ...metrics };
  return figureNamesOf(verdict.workload).map((name) => figures[name]);
}

export function comparisonTable(rows: readonly Compared[]): Table {
  const names = rowNames(rows);
  return [
    (["lock", "verdict", ...figureNamesOf(rows[0]?.verdict.workload)] as const).map((column) =>
      t(`compare.column.${column}`),
    ),
    ...rows.map((each, at) => [names[at] ?? "", plain(list(verdictNames(each.verdict))), ...figuresOf(each)]),
  ];
}

/** Says each note once, with all the rows that it is true of. */
export function comparisonNotes(rows: readonly Compared[]): string[] {
  const namesByNote = new Map<string, string[]>();
  const names = rowNames(rows);
  for (const [at, each] of rows.entries()) {
    for (const note of new Set(notesOn(each).map(plain))) {
      namesByNote.set(note, [...(namesByNote.get(note) ?? []), names[at] ?? ""]);
    }
  }
  return [...namesByNote].map(([note, of]) => t("compare.note", { names: list(of), note }));
}
