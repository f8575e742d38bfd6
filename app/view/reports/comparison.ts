import type { Verdict } from "../../../sim/checks/verdict";
import type { Row } from "../../../sim/scenario/rows";
import type { Scenario } from "../../../sim/scenario/schema";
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

export const FIGURES = [
  "sold",
  "oversold",
  "turnedAway",
  "medianWaitMs",
  "worstWaitMs",
  "outOfOrder",
  "commands",
] as const;

/** In the order of `FIGURES`. */
export function figuresOf({ verdict, metrics }: Compared): (number | null)[] {
  const figures = { ...verdict, ...metrics };
  return FIGURES.map((name) => figures[name]);
}

export function comparisonTable(rows: readonly Compared[]): Table {
  const names = rowNames(rows);
  return [
    (["lock", "verdict", ...FIGURES] as const).map((column) => t(`compare.column.${column}`)),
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
