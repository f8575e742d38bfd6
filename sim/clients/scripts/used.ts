import type { ScriptName } from "../../names";
import { asApplied } from "../../scenario/presets";
import type { Scenario } from "../../scenario/schema";
import { familyOf } from "../locks";
import { workloadOf } from "../workloads";
import { labelled, SCRIPTS } from ".";
import type { Edits } from "./script-book";

/** The scripts that a scenario's clients can send. */
export function scriptsOf(scenario: Scenario): ScriptName[] {
  const applied = asApplied(scenario);
  const { lock } = applied;
  return [...(familyOf(lock).scripts?.(lock) ?? []), ...workloadOf(applied).scripts(applied)].filter(
    (name) => name !== false,
  );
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

/** Null if only the bundled scripts run, as their own clients send them. A program edits none, but sends any. */
export function labelledEditsOf(scenario: Scenario): Edits | null {
  if (scenario.lock.preset === "program") return {};
  const edits = editsOf(scenario).map(([name, source]) => [name, labelled(name, source)]);
  return edits.length === 0 ? null : Object.fromEntries(edits);
}

/** The fields, such as "scripts.renew", that edit a script which is never sent. */
export function ignoredScripts(scenario: Scenario): string[] {
  if (scenario.scripts === undefined) return [];
  const used: readonly string[] = scriptsOf(scenario);
  return Object.keys(scenario.scripts)
    .filter((name) => !used.includes(name))
    .map((name) => `scripts.${name}`);
}
