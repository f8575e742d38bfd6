import type { Run } from "../../run";
import { type Metrics, metricsOf } from "../metrics";
import { USUAL_LANES } from "../story/featured";
import { type Stage, stageOf } from "../story/stage";
import { courseOf, type Divergence, divergenceOf } from "./divergence";

/** A stage whose runs also have their costs, and the place where they part. */
export interface Comparison extends Stage {
  /** One for each run. */
  readonly metrics: readonly Metrics[];
  readonly divergence: Divergence | null;
}

export const comparisonOf = (runs: readonly Run[]): Comparison => ({
  // A comparison shows no causes, and has little room for each run.
  ...stageOf(runs, USUAL_LANES),
  metrics: runs.map(metricsOf),
  divergence: divergenceOf(runs.map(courseOf)),
});
