import { LOCKS } from "../../sim/names";
import { type Reading, validateScenario } from "../../sim/scenario/read";
import type { Scenario } from "../../sim/scenario/schema";
import { canGuard } from "../../sim/scenario/workload";
import { flawsOf, oneOf, type SettingFlaw, whole, within } from "../../sim/search/settings";
import { variantOf } from "../view/results/expectations";
import { problemOfThrown } from "../view/results/facts";
import { finishReading } from "../view/results/reading";
import type { RunOptions } from "../view/results/types";
import { t } from "../words";
import { describeFlaw } from "../words/settings";
import { InputError } from "./error";

const ANY_SEED = within(whole(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER));

export function refuseFlaws(flaws: Partial<Record<string, SettingFlaw>>): void {
  const problems = Object.entries(flaws).flatMap(([field, flaw]) =>
    flaw
      ? { message: t("problem.at.field", { field, cause: describeFlaw(flaw) }), code: flaw.code, field }
      : [],
  );
  if (problems.length > 0) throw new InputError(problems);
}

/** A copy of a value as JSON would carry it, which is all that the rules for options know. Else null. */
function asJson(value: unknown): unknown {
  try {
    return JSON.parse(JSON.stringify(value));
  } catch {
    return null;
  }
}

/** The options that were given. A misspelt one is refused, since ignoring it would answer another question. */
export function givenOptions<Options extends object>(options: Options, known: readonly string[]): Options {
  // A bare value, as in `simulate(scenario, 7)`, is refused as the name of no option.
  const named = typeof options === "object" ? { ...options } : { [String(options)]: null };
  const given = Object.entries(named).filter(([, value]) => value !== undefined);
  refuseFlaws(Object.fromEntries(given.map(([name]) => [name, oneOf(known)(name)])));
  return Object.fromEntries(given.map(([name, value]) => [name, asJson(value)])) as Options;
}

export function scenarioOf(read: Reading): Scenario {
  const reading = finishReading(read);
  if (!reading.ok) throw new InputError(reading.problems);
  return reading.scenario;
}

/** A copy that the engine can trust, whatever the caller does with the original. */
export function accepted(value: unknown, options: RunOptions = {}): Scenario {
  const scenario = scenarioOf(validateScenario(value));
  const { lock = scenario.lock.preset, seed = scenario.seed } = options;
  refuseFlaws(
    flawsOf(
      { lock, seed },
      { lock: oneOf(LOCKS.filter((preset) => canGuard(preset, scenario))), seed: ANY_SEED },
    ),
  );
  return variantOf(scenario, { lock, seed });
}

/** A script or a program that stops its run is bad input too. */
export function rethrow(error: unknown): never {
  const problem = problemOfThrown(error);
  throw problem ? new InputError([problem]) : error;
}
