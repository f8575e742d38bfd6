import type { Command, Reply } from "../../trace/protocol";
import { callProtected, withBudget } from "./budget";
import { lauxlib, lua, type State, to_luastring } from "./fengari";
import { objectNumbers, tostring } from "./libraries/base";
import { sha1Hex } from "./libraries/redis";
import { LUA_LIMITS } from "./limits";
import { oneLine, popReply } from "./replies";
import { createSandbox, GLOBALS_INDEX, setArguments } from "./sandbox";
import { currentLine, encode, textAt, textField } from "./stack";
import { pastLimit, scriptStop } from "./stop";

export interface ScriptHost {
  callFromScript(command: Command): Reply;
  /** Items, keys or bytes that the running script's commands have searched or moved. */
  readonly listWork?: number;
}

export interface ScriptRunner {
  /** Runs an EVAL command whose number of keys is valid. May throw a `ScriptStop`. */
  run(command: Command, host: ScriptHost): Reply;
}

const MAX_COMPILED_SCRIPTS = 64;

class Machine implements ScriptRunner {
  private state: State | undefined;
  private host: ScriptHost | undefined;
  /** For each source, a function that pushes its compiled form. */
  private readonly compiled = new Map<string, (L: State) => void>();

  run(command: Command, host: ScriptHost): Reply {
    const source = command[1] as string;
    if (source.length > LUA_LIMITS.sourceLength) throw pastLimit("sourceLength");
    const L = this.sandbox;
    this.host = host;
    try {
      // Compiling is not charged, or a run's budget would depend on what is cached.
      if (!this.pushScript(L, source)) {
        return { error: oneLine(`ERR Error compiling script (new function): ${textAt(L, -1)}`) };
      }
      return withBudget(L, () => this.callScript(L, command, source));
    } finally {
      lua.lua_settop(L, GLOBALS_INDEX);
      objectNumbers.clear();
      this.host = undefined;
    }
  }

  /** Throws a `ScriptStop` unless the source compiles. */
  compile(source: string, script: string): void {
    const L = this.sandbox;
    const complaint = this.pushScript(L, source) ? undefined : textAt(L, -1);
    lua.lua_settop(L, GLOBALS_INDEX);
    if (complaint === undefined) return;
    const [place = "", line = "1"] = /^user_script:(\d+): /.exec(complaint) ?? [];
    throw scriptStop({ why: "syntax", line: Number(line), complaint: complaint.slice(place.length) }, script);
  }

  private get sandbox(): State {
    this.state ??= createSandbox((call) => (this.host as ScriptHost).callFromScript(call));
    return this.state;
  }

  /** Pushes the compiled script, or else the compiler's message. */
  private pushScript(L: State, source: string): boolean {
    const push = this.compiled.get(source);
    if (push !== undefined) {
      push(L);
      return true;
    }
    // Redis reads flags from such a line, which is not Lua.
    if (source.startsWith("#!")) throw scriptStop({ why: "unmodelled", feature: "#!lua", line: 1 });
    const bytes = encode(source);
    const status = lauxlib.luaL_loadbufferx(
      L,
      bytes,
      bytes.length,
      to_luastring("@user_script"),
      to_luastring("t"),
    );
    if (status !== lua.LUA_OK) return false;
    lua.lua_pushvalue(L, GLOBALS_INDEX);
    lua.lua_setupvalue(L, -2, 1);
    if (this.compiled.size === MAX_COMPILED_SCRIPTS) this.compiled.clear();
    this.compiled.set(source, lua.lua_toproxy(L, -1));
    return true;
  }

  private callScript(L: State, command: Command, source: string): Reply {
    const firstArgument = 3 + Number(command[2]);
    setArguments(L, command.slice(3, firstArgument), command.slice(firstArgument));

    let line: number | undefined;
    lua.lua_pushcfunction(L, (failing) => {
      line = currentLine(failing);
      return lua.lua_type(failing, 1) === lua.LUA_TTABLE ? 1 : tostring(failing);
    });
    lua.lua_insert(L, -2);
    if (callProtected(L, 0, 1, -2)) return popReply(L);

    const message =
      lua.lua_type(L, -1) === lua.LUA_TTABLE
        ? (textField(L, -1, "err") ?? "ERR unknown error")
        : `ERR ${textAt(L, -1)}`;
    const place = line === undefined ? "" : ` script: ${sha1Hex(encode(source))}, on @user_script:${line}.`;
    return { error: oneLine(message + place) };
  }
}

/** The one Lua VM, which starts when the first script runs. */
export const LUA: Machine = new Machine();
