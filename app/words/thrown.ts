import { isProgramStop } from "../../sim/sandbox/stop";
import { isScriptStop } from "../../sim/servers/lua/stop";
import { describeProgramStop } from "./program-stops";
import { describeStop } from "./scripts";

/** Why a run threw and gave no result. */
export function describeThrown(thrown: unknown): string {
  if (isProgramStop(thrown)) return describeProgramStop(thrown);
  if (isScriptStop(thrown)) return describeStop(thrown);
  return thrown instanceof Error ? thrown.message : String(thrown);
}
