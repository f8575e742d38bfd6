// Single modules, because the package's entry point brings io, os and the module loader with it.
// biome-ignore-all assist/source/organizeImports: the modules require each other in cycles that lua.js must enter first
import luaModule from "fengari/src/lua.js";
import lauxlibModule from "fengari/src/lauxlib.js";
import lbaselibModule from "fengari/src/lbaselib.js";
import ldebugModule from "fengari/src/ldebug.js";
import ldoModule from "fengari/src/ldo.js";
import defsModule from "fengari/src/defs.js";
import lfuncModule from "fengari/src/lfunc.js";
import llexModule from "fengari/src/llex.js";
import lobjectModule from "fengari/src/lobject.js";
import lstateModule from "fengari/src/lstate.js";
import lstringModule from "fengari/src/lstring.js";
import ltableModule from "fengari/src/ltable.js";

export interface State {
  readonly top: number;
  readonly ci: Call;
}

interface Call {
  /** Ours: how many calls are in progress with this one. */
  depth?: number;
}

/** A function that Lua can call. It pushes its results and returns their number. */
export type Native = (L: State) => number;

export interface LuaString {
  readonly realstring: Uint8Array;
}

export interface Value {
  readonly value: unknown;
  ttisnumber(): boolean;
  ttisinteger(): boolean;
  ttisfloat(): boolean;
  tsvalue(): LuaString;
  setfltvalue(value: number): void;
  setsvalue(value: LuaString): void;
}

export interface Table {
  readonly strong: ReadonlyMap<unknown, unknown>;
}

export interface Frame {
  readonly what: Uint8Array;
  readonly currentline: number;
}

export interface Lexer {
  readonly t: { token: number; readonly seminfo: { ts: LuaString } };
}

type At<Result> = (L: State, index: number) => Result;
type Push<Pushed> = (L: State, value: Pushed) => void;
type Types =
  `LUA_T${"NONE" | "NIL" | "BOOLEAN" | "LIGHTUSERDATA" | "NUMBER" | "STRING" | "TABLE" | "FUNCTION"}`;

export const lua = luaModule as Record<Types | "LUA_OK" | "LUA_MULTRET" | "LUA_MASKCOUNT", number> & {
  lua_Debug: new () => Frame;
  lua_call(L: State, args: number, results: number): void;
  lua_concat(L: State, count: number): void;
  lua_error(L: State): never;
  lua_getinfo(L: State, what: Uint8Array, frame: Frame): void;
  lua_getstack(L: State, level: number, frame: Frame): number;
  lua_gettop(L: State): number;
  lua_insert: At<void>;
  lua_isnoneornil: At<boolean>;
  lua_isnumber: At<boolean>;
  lua_isstring: At<boolean>;
  lua_newtable(L: State): void;
  lua_next: At<number>;
  lua_pcall(L: State, args: number, results: number, handler: number): number;
  lua_pop(L: State, count: number): void;
  lua_pushboolean: Push<boolean>;
  lua_pushcfunction: Push<Native>;
  lua_setupvalue(L: State, index: number, upvalue: number): void;
  lua_pushlightuserdata: Push<object>;
  lua_pushnil(L: State): void;
  lua_pushnumber: Push<number>;
  lua_pushstring: Push<Uint8Array>;
  lua_pushvalue: At<void>;
  lua_rawget: At<number>;
  lua_rawlen: At<number>;
  lua_rawset: At<void>;
  lua_rawseti(L: State, index: number, key: number): void;
  lua_replace: At<void>;
  lua_sethook(L: State, hook: (L: State) => void, mask: number, count: number): void;
  lua_setmetatable: At<void>;
  lua_settop: At<void>;
  lua_toboolean: At<boolean>;
  lua_tocfunction: At<Native>;
  lua_tonumber: At<number>;
  lua_topointer: At<object>;
  lua_toproxy: At<(L: State) => void>;
  lua_tostring: At<Uint8Array>;
  lua_type: At<number>;
};

export const lauxlib = lauxlibModule as {
  luaL_argerror(L: State, index: number, message: Uint8Array): never;
  luaL_checkany: At<void>;
  luaL_checknumber: At<number>;
  luaL_checkstack(L: State, slots: number, message: null): void;
  luaL_checkstring: At<Uint8Array>;
  luaL_checktype(L: State, index: number, type: number): void;
  luaL_loadbufferx(L: State, source: Uint8Array, size: number, name: Uint8Array, mode: Uint8Array): number;
  luaL_newstate(): State;
  luaL_typename: At<Uint8Array>;
  luaL_where(L: State, level: number): void;
};

export const { luaopen_base } = lbaselibModule as { luaopen_base: Native };

export const { to_luastring } = defsModule as {
  to_luastring(text: string): Uint8Array;
};

// The rest is fengari's inside. Its modules call these through their exports, so they can be replaced.

export const lobject = lobjectModule as {
  TValue: { prototype: Value };
  pushsvalue2s(L: State, text: LuaString): void;
  setsvalue2s(L: State, slot: number, text: LuaString): void;
  luaO_str2num(bytes: Uint8Array, result: Value): number;
  luaO_tostring(L: State, value: Value): void;
  luaO_pushvfstring(L: State, format: Uint8Array, args: unknown[]): Uint8Array;
  luaO_pushfstring(L: State, format: Uint8Array, ...args: unknown[]): Uint8Array;
};

export const { TString } = lstringModule as {
  TString: { new (L: State, bytes: Uint8Array): LuaString; prototype: LuaString };
};

export const ltable = ltableModule as {
  luaH_new(L: State): Table;
  luaH_setfrom(L: State, table: Table, key: Value, value: Value): void;
  luaH_setint(table: Table, key: number, value: Value): void;
};

export const ldo = ldoModule as {
  adjust_top(L: State, top: number): void;
};

export const lfunc = lfuncModule as {
  luaF_findupval(L: State, slot: number): Value;
};

export const ldebug = ldebugModule as {
  luaG_runerror(L: State, message: Uint8Array): never;
};

export const lstate = lstateModule as {
  luaE_extendCI(L: State): Call;
};

export const llex = llexModule as {
  RESERVED: Record<`TK_${"NAME" | "GOTO" | "IDIV" | "SHL" | "SHR" | "DBCOLON"}`, number>;
  luaX_next(lexer: Lexer): void;
  luaX_syntaxerror(lexer: Lexer, message: Uint8Array): never;
};
