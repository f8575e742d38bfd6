import type { Preset } from "../../sim/names";
import { simulate } from "../../sim/run";
import type { Scenario } from "../../sim/scenario/schema";
import { traceHash } from "../../sim/trace/hash";
import { actors } from "./actors";
import { race } from "./race";
import { printTable, times, whole } from "./table";
import { crowd, gcPause, LOCKS } from "./workloads";

const WORKLOADS: Record<string, (preset: Preset) => Scenario> = {
  "2 buyers, GC pause": gcPause,
  "1,000 buyers": (preset) => crowd(preset, 1000),
};

function compare(scenario: Scenario): string[] {
  const { trace } = simulate(scenario);
  if (traceHash(trace) !== traceHash(simulate(scenario, { interpreter: actors }).trace)) {
    throw new Error("The two runtimes gave different traces, so their speeds cannot be compared.");
  }
  const { oursMs, stockMs } = race((interpreter) => simulate(scenario, { interpreter }));
  const perSecond = (ms: number): string => whole((1000 * trace.eventCount) / ms);
  return [whole(trace.eventCount), perSecond(oursMs), perSecond(stockMs), times(stockMs / oursMs)];
}

export function benchEngine(): void {
  printTable(
    "Events per second in single runs, set-up and checks included (goal: 10×)",
    ["Work", "Lock", "Events", "Lockstep", "createActor", "Ratio"],
    Object.entries(WORKLOADS).flatMap(([name, workload]) =>
      [...LOCKS, "zookeeper" as const].map((preset) => [name, preset, ...compare(workload(preset))]),
    ),
  );
}
