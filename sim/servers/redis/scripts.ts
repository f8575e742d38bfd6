// What Redis checks before it runs a script.

import type { Command, ErrorReply } from "../../trace/protocol";
import { LUA_LIMITS } from "../lua/limits";
import { LUA } from "../lua/machine";
import { isScriptStop, pastLimit } from "../lua/stop";
import { NOT_AN_INTEGER } from "./errors";
import { parseInteger } from "./integers";

/** For an EVAL or EVALSHA of three words or more. */
export function keyCountError(command: Command): ErrorReply | undefined {
  const keyCount = parseInteger(command[2] as string);
  if (keyCount === undefined) return NOT_AN_INTEGER;
  if (keyCount > command.length - 3)
    return { error: "ERR Number of keys can't be greater than number of args" };
  return keyCount < 0 ? { error: "ERR Number of keys can't be negative" } : undefined;
}

export function compileError(source: string): ErrorReply | undefined {
  if (source.length > LUA_LIMITS.sourceLength) throw pastLimit("sourceLength");
  try {
    LUA.compile(source, "script");
    return undefined;
  } catch (stop) {
    if (!isScriptStop(stop) || stop.why !== "syntax") throw stop;
    return {
      error: `ERR Error compiling script (new function): user_script:${stop.line}: ${stop.complaint}`,
    };
  }
}
