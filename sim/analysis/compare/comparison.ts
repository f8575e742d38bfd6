import type { Run } from "../../run";
import { USUAL_LANES } from "../story/featured";
import { type Stage, stageOf } from "../story/stage";
import { courseOf, type Divergence, divergenceOf } from "./divergence";

/** A stage, and the place where its runs part. */
export interface Comparison extends Stage {
  readonly divergence: Divergence | null;
}

export const comparisonOf = (runs: readonly Run[]): Comparison => ({
  // A comparison shows no causes, and has little room for each run.
  ...stageOf(runs, USUAL_LANES),
  divergence: divergenceOf(runs.map(courseOf)),
});
