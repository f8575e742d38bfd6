import { max, median } from "d3-array";
import { DEFAULTS } from "../../scenario/defaults.static";
import { LIMITS } from "../../scenario/limits";
import { rosterOf } from "../../scenario/roster";
import type { Scenario, ScenarioFile, WorkTime } from "../../scenario/schema";
import { SWEEP_DEFAULTS, type SweepNumber, USUAL_NUMBERS, VARIABLES, type Variable } from "./request";

const USUAL_VALUES: Record<Variable, readonly number[]> = {
  ttlMs: SWEEP_DEFAULTS.values,
  retryMs: [10, 25, 50, 100, 200],
  timeoutMs: [25, 50, 100, 200, 400],
  maxWaitMs: [100, 250, 500, 1000, 2000],
  replicationMs: [1, 10, 50, 200, 1000],
  failoverMs: [30, 100, 300, 1000, 3000],
};

const FACTORS = [0.25, 0.5, 1, 2, 4];

/** Values to try, with the scenario's own among them. */
export function valuesFor(scenario: Scenario, variable: Variable): readonly number[] {
  const section: Partial<Record<Variable, number>> = scenario[VARIABLES[variable]];
  const own = section[variable];
  const usual = USUAL_VALUES[variable];
  if (own === undefined || usual.includes(own)) return usual;
  if (own === 0) return [0, ...usual];
  return [...new Set(FACTORS.map((factor) => Math.min(LIMITS.timeMs, Math.ceil(own * factor))))];
}

/** A range is drawn from evenly. A log-normal length cannot be 0. */
const quantileMs = (work: WorkTime, share: number): number =>
  Math.max(1, typeof work === "number" ? work : work.minMs + share * (work.maxMs - work.minMs));

/**
 * The usual numbers, with the scenario's own in their place where it sets them. Its defaults suit a story but
 * not an estimate: work that never varies, and a replica that lags badly.
 */
export function numbersFor(scenario: Scenario): Record<SweepNumber, number> {
  const { replicationMs } = scenario.redis;
  const works = rosterOf(scenario).map(({ workMs }) => workMs);
  return {
    ...USUAL_NUMBERS,
    ...(replicationMs !== DEFAULTS.redis.replicationMs && { replicationMs }),
    ...(works.some((work) => work !== DEFAULTS.shop.workMs) && workFiguresOf(scenario)),
  };
}

export function workFiguresOf(scenario: Scenario): Record<"workMedianMs" | "workP99Ms", number> {
  const works = rosterOf(scenario).map(({ workMs }) => workMs);
  return {
    workMedianMs: Math.round(median(works, (work) => quantileMs(work, 0.5)) as number),
    workP99Ms: Math.round(max(works, (work) => quantileMs(work, 0.99)) as number),
  };
}

export const statesWork = ({ shop, clients }: ScenarioFile): boolean =>
  shop?.workMs !== undefined ||
  (Array.isArray(clients) && clients.some(({ workMs }) => workMs !== undefined));
