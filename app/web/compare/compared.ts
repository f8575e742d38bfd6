import type { Comparison } from "../../../sim/playback/comparison";
import type { RunView } from "../../../sim/playback/playback";
import type { Row } from "../../../sim/scenario/rows";
import type { Compared } from "../../view/reports/comparison";
import { rowNames } from "../../words/compare";
import type { Shown } from "../lab/store";

export interface NamedComparison extends Comparison {
  readonly runs: readonly (RunView & Compared)[];
}

/** What the Compare page's store shows, with each run joined to its row. */
export function namedComparison({ playback, setup: { rows = [] } }: Shown): NamedComparison {
  const comparison = playback as Comparison;
  const runs = comparison.runs.map((run, side) => ({ ...run, row: rows[side] as Row }));
  const names = rowNames(runs);
  return { ...comparison, runs: runs.map((run, side) => ({ ...run, name: names[side] })) };
}
