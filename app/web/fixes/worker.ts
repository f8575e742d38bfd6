import { expose } from "comlink";
import type { ViolationKind } from "../../../sim/names";
import { simulate } from "../../../sim/run";
import { loadProgram } from "../../../sim/sandbox/load";
import type { Change } from "../../../sim/scenario/change";
import type { Scenario } from "../../../sim/scenario/schema";
import { type Baseline, baselineOf, changesFor, type Remedy, tryChange } from "../../../sim/search/remedies";
import type { Finding } from "../../../sim/story/findings";
import { type Metrics, metricsOf } from "../../../sim/story/metrics";
import { explain } from "../../../sim/story/why/explain";

export type Explanation = Omit<Finding, "count">;

/** Of the run that `changes` last looked at. */
let baseline: Baseline;

const api = {
  async changes(
    scenario: Scenario,
  ): Promise<{ changes: Change[]; costs: Metrics & { sold: number; effects: number } }> {
    await loadProgram(scenario);
    const run = simulate(scenario);
    baseline = await baselineOf(run);
    return {
      changes: changesFor(run),
      costs: { ...metricsOf(run), sold: run.verdict.sold, effects: run.verdict.effects },
    };
  },

  attempt: (change: Change): Promise<Remedy> => tryChange(baseline, change),

  /** A slice of the violations of one kind, with their causes. */
  async explanations(
    scenario: Scenario,
    kind: ViolationKind,
    from: number,
    to: number,
  ): Promise<Explanation[]> {
    await loadProgram(scenario);
    const run = simulate(scenario);
    return run.verdict.violations
      .filter((violation) => violation.kind === kind)
      .slice(from, to)
      .map((violation) => ({ violation, causes: explain(run, violation) }));
  },
};

export type FixesApi = typeof api;

expose(api);
