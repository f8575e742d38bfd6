import { compileScripts } from "../../../sim/clients/scripts/compile";
import type * as reader from "../../../sim/scenario/read";
import { isScriptStop } from "../../../sim/servers/lua/stop";
import { problemOf, problemOfStop } from "./facts";
import type { Reading } from "./types";

/** The reader's result in words. The reader itself does without the Lua compiler, which is large. */
export function finishReading(reading: reader.Reading): Reading {
  if (!reading.ok) return { ok: false, problems: reading.problems.map(problemOf) };
  try {
    compileScripts(reading.scenario);
    return { ok: true, scenario: reading.scenario };
  } catch (error) {
    if (!isScriptStop(error)) throw error;
    return { ok: false, problems: [problemOfStop(error)] };
  }
}
