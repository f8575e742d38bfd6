import type { ScriptName } from "../names";
import type { Scenario } from "./schema";

/** The scenario with this script edited, or as bundled if the source is null. */
export function withScript(
  { scripts, ...rest }: Scenario,
  name: ScriptName,
  source: string | null,
): Scenario {
  const edits = { ...scripts };
  if (source === null) delete edits[name];
  else edits[name] = source;
  return Object.keys(edits).length > 0 ? { ...rest, scripts: edits } : rest;
}
