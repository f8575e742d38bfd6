import type { Interpreter } from "../../sim/clients/machines/interpreter";
import { FAULT_KINDS } from "../../sim/faults";
import type { Preset } from "../../sim/names";
import { explore } from "../../sim/search/break/explore";
import { SEARCH_DEFAULTS } from "../../sim/search/break/request";
import { SWEEP_DEFAULTS } from "../../sim/search/sweep/request";
import { runBatch } from "../../sim/search/sweep/sweep";
import { race } from "./race";
import { printTable, times, whole } from "./table";
import { LOCKS, pair } from "./workloads";

const SALES = 100;

/** Each returns how many runs it made. */
const WORK: Record<string, (preset: Preset) => (interpreter?: Interpreter) => number> = {
  // With no goal to stop at, it tries every single fault.
  Search: (preset) => {
    const request = {
      ...SEARCH_DEFAULTS,
      scenario: pair(preset),
      goals: [],
      kinds: FAULT_KINDS,
      maxFaults: 1,
    };
    return (interpreter) =>
      explore({ request, sale: request.scenario, prefix: [], size: 1, maxSchedules: Infinity }, interpreter)
        .tally.schedules;
  },
  Sweep: (lock) => {
    const request = { ...SWEEP_DEFAULTS, scenario: pair(lock) };
    return (interpreter) =>
      runBatch({ request, setting: { lock, value: 1000 }, from: 0, to: SALES }, interpreter).sales;
  },
};

export function benchSearch(): void {
  const rows = Object.entries(WORK).flatMap(([name, prepare]) => {
    let product = 1;
    const each = LOCKS.map((preset) => {
      const work = prepare(preset);
      const runs = work();
      const { oursMs, stockMs } = race(work);
      product *= stockMs / oursMs;
      return [
        name,
        preset,
        whole((1000 * runs) / oursMs),
        whole((1000 * runs) / stockMs),
        times(stockMs / oursMs),
      ];
    });
    return [...each, [name, "geometric mean", "", "", times(product ** (1 / LOCKS.length))]];
  });
  printTable(
    "Runs per second in searches and sweeps, on one core (goal: about 10× for a search)",
    ["Work", "Lock", "Lockstep", "createActor", "Ratio"],
    rows,
  );
}
