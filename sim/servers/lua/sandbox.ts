import type { Command, Reply } from "../../trace/protocol";
import { meterFengari } from "./budget";
import { speakLua51 } from "./dialect";
import { lauxlib, ldebug, ltable, lua, type Native, type State, to_luastring } from "./fengari";
import { baseLibrary } from "./libraries/base";
import { BIT_LIBRARY } from "./libraries/bit";
import { CJSON_LIBRARY } from "./libraries/cjson";
import type { Library } from "./libraries/library";
import { MATH_LIBRARY } from "./libraries/math";
import { redisLibrary } from "./libraries/redis";
import { STRING_LIBRARY } from "./libraries/string";
import { TABLE_LIBRARY } from "./libraries/table";
import { pushReply } from "./replies";
import { decode, popField, pushField, pushNull, pushText, raise, refuseUnmodelled } from "./stack";

/** What Redis offers scripts and the model does not, so that reaching for it stops the run. */
const UNMODELLED: Readonly<Record<string, string>> = {
  _G: "cmsgpack collectgarbage coroutine gcinfo getmetatable load loadstring os rawset server setmetatable struct",
  cjson:
    "_NAME _VERSION decode_array_with_array_mt decode_invalid_numbers decode_max_depth encode_invalid_numbers encode_keep_buffer encode_max_depth encode_number_precision encode_sparse_array new",
  math: "acos asin atan atan2 cos cosh deg exp frexp ldexp log log10 mod modf rad random randomseed sin sinh tan tanh",
  redis:
    "REDIS_VERSION REDIS_VERSION_NUM REPL_ALL REPL_AOF REPL_NONE REPL_REPLICA REPL_SLAVE SERVER_NAME VALKEY_VERSION VALKEY_VERSION_NUM acl_check_cmd breakpoint debug set_repl setresp",
  string: "dump gfind",
  table: "foreach foreachi maxn setn sort",
};

const readOnlyTables = new Set<object>();

/** Where a script's globals are looked up. It is on the bottom of the stack for good. */
export const GLOBALS_INDEX = 1;

/** A Lua state that reaches nothing but `call`. This changes fengari itself, so make only one. */
export function createSandbox(call: (command: Command) => Reply): State {
  speakLua51();
  meterFengari();
  enforceReadOnlyTables();

  const L = lauxlib.luaL_newstate();
  const base = baseLibrary(L);
  const libraries = {
    bit: BIT_LIBRARY,
    cjson: CJSON_LIBRARY,
    math: MATH_LIBRARY,
    redis: redisLibrary(call),
    string: STRING_LIBRARY,
    table: TABLE_LIBRARY,
  };
  lua.lua_settop(L, 0);

  // A new table, because fengari has opened its whole base library in the state's own.
  pushLibrary(L, "_G", base);
  lua.lua_pushvalue(L, GLOBALS_INDEX);
  popField(L, GLOBALS_INDEX, "_G");
  for (const [name, library] of Object.entries(libraries)) {
    pushLibrary(L, name, library);
    readOnlyTables.add(lua.lua_topointer(L, -1));
    popField(L, GLOBALS_INDEX, name);
  }
  pushText(L, "");
  pushField(L, GLOBALS_INDEX, "string");
  popAsFallback(L);
  lua.lua_settop(L, GLOBALS_INDEX);
  // Or the first script of a process would be charged for the two new globals.
  setArguments(L, [], []);
  return L;
}

export function setArguments(L: State, keys: readonly string[], args: readonly string[]): void {
  const globals = lua.lua_topointer(L, GLOBALS_INDEX);
  readOnlyTables.delete(globals);
  pushReply(L, keys);
  popField(L, GLOBALS_INDEX, "KEYS");
  pushReply(L, args);
  popField(L, GLOBALS_INDEX, "ARGV");
  readOnlyTables.add(globals);
}

/** As in Redis, the check is in the table itself, so nothing a script does can outlast its run. */
function enforceReadOnlyTables(): void {
  const { luaH_setfrom } = ltable;
  ltable.luaH_setfrom = (L, table, key, value) => {
    if (readOnlyTables.has(table))
      ldebug.luaG_runerror(L, to_luastring("Attempt to modify a readonly table"));
    luaH_setfrom(L, table, key, value);
  };
}

function pushLibrary(L: State, name: string, library: Library): void {
  lua.lua_newtable(L);
  for (const [key, member] of Object.entries(library)) {
    if (typeof member === "function") lua.lua_pushcfunction(L, member);
    else if (member === null) pushNull(L);
    else pushReply(L, member);
    popField(L, -2, key);
  }
  lua.lua_pushcfunction(L, missingMember(name));
  popAsFallback(L);
}

/** Pops a value and makes it the `__index` of the one below. */
function popAsFallback(L: State): void {
  lua.lua_newtable(L);
  lua.lua_insert(L, -2);
  popField(L, -2, "__index");
  lua.lua_setmetatable(L, -2);
}

function missingMember(library: string): Native {
  const unmodelled = UNMODELLED[library]?.split(" ") ?? [];
  const isGlobal = library === "_G";
  return (L) => {
    if (!isGlobal && !lua.lua_isstring(L, 2)) return 0;
    const name = decode(lauxlib.luaL_checkstring(L, 2));
    if (unmodelled.includes(name)) refuseUnmodelled(L, isGlobal ? name : `${library}.${name}`);
    return isGlobal ? raise(L, `Script attempted to access nonexistent global variable '${name}'`) : 0;
  };
}
