import type { Preset } from "../../names";
import { LIMITS } from "../../scenario/limits";
import { policyOf } from "../../scenario/policy";
import { hasOption, isOption } from "../../scenario/presets";
import { locksBeside } from "../../scenario/program";
import type { Scenario } from "../../scenario/schema";
import {
  type Flaws,
  flawsOf,
  isFlawless,
  listOf,
  oneOf,
  type Range,
  type Rule,
  whole,
  within,
} from "../settings";
import { numbersFor, valuesFor } from "./defaults";
import {
  SWEEP_DEFAULTS,
  SWEEP_LIMITS,
  type SweepNumber,
  type SweepRequest,
  VARIABLES,
  type Variable,
} from "./request";

const lengthMs = whole(1, LIMITS.timeMs);
const perHour: Range = { min: 0, max: SWEEP_LIMITS.perHour, isWhole: false };

const SWEEP_RANGES: Record<SweepNumber, Range> = {
  buyers: whole(2, SWEEP_LIMITS.buyers),
  buyersPerSecond: { min: 0.01, max: 1_000_000, isWhole: false },
  workMedianMs: lengthMs,
  workP99Ms: lengthMs,
  pausesPerHour: perHour,
  pauseMedianMs: lengthMs,
  pauseP99Ms: lengthMs,
  crashesPerHour: perHour,
  failoversPerHour: perHour,
  replicationMs: whole(0, LIMITS.timeMs),
  sales: whole(2, SWEEP_LIMITS.sales),
};

/** What a user chooses for a sweep: one name for each option of the command and each field of the form. */
export type SweepSettings = Readonly<Record<SweepNumber, number>> & {
  readonly locks: readonly Preset[];
  readonly vary: Variable;
  readonly values: readonly number[];
};

export const VARIABLE_NAMES = Object.keys(VARIABLES) as Variable[];

export function hasVariable(lock: Preset, variable: Variable): boolean {
  const option = `${VARIABLES[variable]}.${variable}`;
  return !isOption(option) || hasOption(lock, option);
}

/** The settings to start from: the scenario's own figures, and its lock beside the usual ones that have the variable. */
export function sweepSettingsFor(scenario: Scenario, wanted?: unknown): SweepSettings {
  const vary = VARIABLE_NAMES.find((name) => name === wanted) ?? SWEEP_DEFAULTS.variable;
  const others = SWEEP_DEFAULTS.locks.filter((preset) => hasVariable(preset, vary));
  return {
    ...numbersFor(scenario),
    locks: [...new Set([scenario.lock.preset, ...others])],
    vary,
    values: valuesFor(scenario, vary),
  };
}

/** Of settings that are each valid alone. */
function conflicts(settings: SweepSettings, { lock }: Scenario): Flaws<SweepSettings> {
  const { vary, workMedianMs, pauseMedianMs } = settings;
  const flaws: Flaws<SweepSettings> = {};
  if (settings.workP99Ms < workMedianMs) flaws.workP99Ms = { code: "below-median", medianMs: workMedianMs };
  if (settings.pauseP99Ms < pauseMedianMs)
    flaws.pauseP99Ms = { code: "below-median", medianMs: pauseMedianMs };
  // The scenario's own lock or code is what the others are measured against, even if the values do nothing to it.
  const isOwn = (preset: Preset): boolean => preset === lock.preset || preset === "program";
  const locks = settings.locks.filter((preset) => !isOwn(preset) && !hasVariable(preset, vary));
  if (locks.length > 0) flaws.locks = { code: "lacks-variable", locks, variable: vary };
  const waits = settings.locks.some((preset) => policyOf({ ...lock, preset }).waitReplicas !== 0);
  const needsFailovers = vary === "failoverMs" || (vary === "replicationMs" && !waits);
  if (needsFailovers && settings.failoversPerHour === 0) flaws.failoversPerHour = { code: "no-failovers" };
  return flaws;
}

export function sweepFlaws(settings: SweepSettings, scenario: Scenario): Flaws<SweepSettings> {
  // The values stand in for a number that is varied, so it is not in use, and the form does not show it.
  const numbers = Object.entries(SWEEP_RANGES)
    .filter(([field]) => field !== settings.vary)
    .map(([field, range]) => [field, within(range)]);
  const leastMs = settings.vary === "ttlMs" || settings.vary === "timeoutMs" ? 1 : 0;
  const flaws = flawsOf(settings, {
    ...(Object.fromEntries(numbers) as Record<SweepNumber, Rule>),
    locks: listOf(oneOf(locksBeside(scenario.program)), SWEEP_LIMITS.locks),
    vary: oneOf(VARIABLE_NAMES),
    values: listOf(within(whole(leastMs, LIMITS.timeMs), "item-out-of-range"), SWEEP_LIMITS.values),
  });
  return isFlawless(flaws) ? conflicts(settings, scenario) : flaws;
}

export function sweepRequest(scenario: Scenario, settings: SweepSettings): SweepRequest {
  const { locks, vary, values, sales, ...conditions } = settings;
  return { scenario, conditions, locks, variable: vary, values: values.toSorted((a, b) => a - b), sales };
}
