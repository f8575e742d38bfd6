import type { ScriptName } from "../../../sim/names";
import { isScriptStop, type ScriptStop } from "../../../sim/servers/lua/stop";
import { scenariosOf } from "./setup";
import type { Trouble, Version } from "./store";

/** An edited script that kept a run from being shown. */
export interface ScriptTrouble {
  readonly stop: ScriptStop;
  readonly attempt: Version;
  /** The script as each of the attempt's runs had it edited. */
  readonly sources: readonly string[];
}

export function scriptTroubleOf(trouble: Trouble | null): ScriptTrouble | undefined {
  if (trouble?.kind !== "failed" || !trouble.attempt || !isScriptStop(trouble.thrown)) return undefined;
  const { thrown: stop, attempt } = trouble;
  const sources = scenariosOf(attempt.setup).flatMap(
    ({ scripts }) => scripts?.[stop.script as ScriptName] ?? [],
  );
  return sources.length > 0 ? { stop, attempt, sources } : undefined;
}
