import { judge } from "../../../sim/checks/judge";
import { type RunView, type Stage, stageOf } from "../../../sim/playback/stage";
import type { RealRun } from "../../../sim/real/run";
import type { Run } from "../../../sim/run";
import type { Scenario } from "../../../sim/scenario/schema";
import { NO_CAUSE, type Trace, type TraceEvent } from "../../../sim/trace/events";
import { traceHash } from "../../../sim/trace/hash";
import { listedTrace } from "../../../sim/trace/listed";

function stageWith(runs: readonly Run[], extras: readonly Partial<RunView>[]): Stage {
  const stage = stageOf(runs);
  return { ...stage, runs: stage.runs.map((view, side) => ({ ...view, ...extras[side] })) };
}

/** The real run alone, and above the simulated one. */
export function stagesOf({ real, simulated }: RealRun): { readonly alone: Stage; readonly beside: Stage } {
  const { cast, events } = real.trace;
  const ofReal = { source: "real", hash: traceHash(real.trace), recording: { cast, events } } as const;
  return {
    alone: stageWith([real], [ofReal]),
    beside: stageWith([real, simulated], [ofReal, { source: "simulated" }]),
  };
}

/** A run that is still going on, drawn up to `atMs`. */
export function liveStage(scenario: Scenario, soFar: Trace, atMs: number): Stage {
  const end: TraceEvent = { kind: "end", why: "horizon", index: soFar.eventCount, atMs, cause: NO_CAUSE };
  const trace = listedTrace(soFar.cast, [...soFar.events, end]);
  const verdict = judge(trace, scenario);
  // Only the end of a run can show a deadlock.
  const violations = verdict.violations.filter(({ kind }) => kind !== "deadlock");
  return stageWith(
    [{ scenario, trace, verdict: { ...verdict, violations }, ignored: [] }],
    [{ source: "live" }],
  );
}
