import { LUA_LIMITS, type LuaLimit } from "./limits";

type Reason =
  | { readonly why: "limit"; readonly limit: LuaLimit; readonly maximum: number }
  /** `complaint` is the compiler's. */
  | { readonly why: "syntax"; readonly line: number; readonly complaint: string }
  /** Real Redis has `feature`, which is spelt as in a script, and the model does not. */
  | { readonly why: "unmodelled"; readonly feature: string; readonly line?: number };

/** Why a script leaves its run without a verdict. No `pcall` can catch it. */
export type ScriptStop = Reason & { readonly script: string };

/** True of the error's fields alone too, which is all that can leave a worker. */
export const isScriptStop = (thrown: unknown): thrown is ScriptStop =>
  typeof thrown === "object" && thrown !== null && "why" in thrown && "script" in thrown;

/** Whoever catches one and knows more, such as the script's name, throws a fuller one. */
export const scriptStop = (reason: Reason, script = "script"): Error & ScriptStop =>
  Object.assign(new Error(`A Lua script was stopped: ${reason.why}`), reason, { script });

export const pastLimit = (limit: LuaLimit): Error =>
  scriptStop({ why: "limit", limit, maximum: LUA_LIMITS[limit] });

export const unmodelled = (feature: string): Error => scriptStop({ why: "unmodelled", feature });
