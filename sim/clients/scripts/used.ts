import type { ScriptName } from "../../scenario/names";
import { policyOf } from "../../scenario/policy";
import { asApplied, drawsFence, hasOption, renews } from "../../scenario/presets";
import { recipeOf } from "../../scenario/recipes";
import type { LockOptions, Scenario } from "../../scenario/schema";
import { SCRIPTS } from ".";

function lockScripts(lock: LockOptions): (ScriptName | false)[] {
  const { family, isFair, isAtomic } = recipeOf(lock);
  const renewing = renews(lock);
  if (isAtomic) return ["buy"];
  if (family === "redisson") {
    if (!isFair) return ["reentrant-release", "reentrant-take", renewing && "reentrant-renew"];
    const mayLeave =
      lock.maxTries !== undefined || lock.maxWaitMs !== undefined || policyOf(lock).retryOnError !== true;
    return ["fair-release", "fair-take", mayLeave && "fair-leave", renewing && "reentrant-renew"];
  }
  return [
    hasOption(lock.preset, "lock.release") && lock.release === "script" && "release",
    drawsFence(lock) && family === "key" && "take-fenced",
    renewing && (lock.renewRetakes ? "renew-or-retake" : "renew"),
  ];
}

/** The scripts that a scenario's clients can send. */
export function scriptsOf(scenario: Scenario): ScriptName[] {
  const { lock } = asApplied(scenario);
  const guard = lock.fencing === "stamp" ? "store-stamped" : drawsFence(lock) && "store-fenced";
  return [...lockScripts(lock), guard].filter((name) => name !== false) as ScriptName[];
}

/** The edits that take effect: those of scripts that can be sent, and that change something. */
export function editsOf(scenario: Scenario): [ScriptName, string][] {
  const { scripts } = scenario;
  if (scripts === undefined) return [];
  return scriptsOf(scenario).flatMap((name): [ScriptName, string][] => {
    const source = scripts[name];
    return source === undefined || source === SCRIPTS[name] ? [] : [[name, source]];
  });
}

/** The fields, such as "scripts.renew", that edit a script which is never sent. */
export function ignoredScripts(scenario: Scenario): string[] {
  if (scenario.scripts === undefined) return [];
  const used: readonly string[] = scriptsOf(scenario);
  return Object.keys(scenario.scripts)
    .filter((name) => !used.includes(name))
    .map((name) => `scripts.${name}`);
}
