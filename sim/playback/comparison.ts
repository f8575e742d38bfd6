import type { Run } from "../run";
import { courseOf, type Divergence, divergenceOf } from "../story/compare/divergence";
import { USUAL_LANES } from "../story/featured";
import { type Stage, stageOf } from "./stage";

/** A stage, and the place where its runs part. */
export interface Comparison extends Stage {
  readonly divergence: Divergence | null;
}

export const comparisonOf = (runs: readonly Run[]): Comparison => ({
  // A comparison shows no causes, and has little room for each run.
  ...stageOf(runs, USUAL_LANES),
  divergence: divergenceOf(runs.map(courseOf)),
});
