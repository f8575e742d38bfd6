import { callProtected, spend } from "../budget";
import { lauxlib, lua, luaopen_base, type State } from "../fengari";
import { numberToText } from "../numbers";
import {
  arrayIndex,
  decode,
  integerArgument,
  nativeField,
  pushField,
  pushText,
  raise,
  refuseArgument,
  textAt,
  typeNameAt,
} from "../stack";
import type { Library } from "./library";

/** Lua 5.1's LUAI_MAXCSTACK. */
const MAX_STACK_SLOTS = 8000;

/** Stands in for addresses, which would differ between runs. Cleared before each. */
export const objectNumbers = new Map<object, number>();

export function tostring(L: State): number {
  lauxlib.luaL_checkany(L, 1);
  const type = lua.lua_type(L, 1);
  if (type === lua.LUA_TSTRING) lua.lua_pushvalue(L, 1);
  else if (type === lua.LUA_TNUMBER) pushText(L, numberToText(lua.lua_tonumber(L, 1)));
  else if (type === lua.LUA_TBOOLEAN) pushText(L, String(lua.lua_toboolean(L, 1)));
  else if (type === lua.LUA_TNIL) pushText(L, "nil");
  else if (type === lua.LUA_TLIGHTUSERDATA) pushText(L, "userdata: (nil)");
  else {
    const object = lua.lua_topointer(L, 1);
    const number = objectNumbers.get(object) ?? objectNumbers.size + 1;
    objectNumbers.set(object, number);
    pushText(L, `${typeNameAt(L, 1)}: 0x${number.toString(16).padStart(8, "0")}`);
  }
  return 1;
}

function tonumberInBase(L: State, base: number): number {
  const digits = decode(lauxlib.luaL_checkstring(L, 1)).trim();
  if (base < 2 || base > 36) refuseArgument(L, 2, "base out of range");
  const numeral = base === 16 ? digits.replace(/^0x/i, "") : digits;
  const isValid = numeral !== "" && [...numeral].every((digit) => Number.parseInt(digit, 36) < base);
  if (isValid) lua.lua_pushnumber(L, Number.parseInt(numeral, base));
  else lua.lua_pushnil(L);
  return 1;
}

function unpack(L: State): number {
  lauxlib.luaL_checktype(L, 1, lua.LUA_TTABLE);
  const first = integerArgument(L, 2, 1);
  const count = Math.max(integerArgument(L, 3, lua.lua_rawlen(L, 1)) - first + 1, 0) || 0;
  if (count + lua.lua_gettop(L) > MAX_STACK_SLOTS) raise(L, "too many results to unpack");
  spend(count);
  lauxlib.luaL_checkstack(L, count, null);
  for (let offset = 0; offset < count; offset++) pushField(L, 1, first + offset);
  return count;
}

/** Pushes the pair with the least array index above `after`, if there is one. */
function pushNextItem(L: State, after: number): boolean {
  let least = after + 1;
  if (pushField(L, 1, least) === lua.LUA_TNIL) {
    least = Infinity;
    for (lua.lua_pushnil(L); lua.lua_next(L, 1); spend(1)) {
      lua.lua_pop(L, 1);
      if (arrayIndex(L) > after) least = Math.min(least, arrayIndex(L));
    }
  }
  lua.lua_pop(L, 1);
  if (least === Infinity) return false;
  lua.lua_pushnumber(L, least);
  pushField(L, 1, least);
  return true;
}

/** Scripts rely on array items coming first and in order. Fengari walks `{1, 2, 3}` backwards. */
function next(L: State): number {
  lauxlib.luaL_checktype(L, 1, lua.LUA_TTABLE);
  lua.lua_settop(L, 2);
  if (lua.lua_isnoneornil(L, 2) || arrayIndex(L) > 0) {
    if (pushNextItem(L, arrayIndex(L))) return 2;
    lua.lua_pushnil(L);
  }
  for (; lua.lua_next(L, 1); spend(1)) {
    lua.lua_pushvalue(L, -2);
    const isItem = arrayIndex(L) > 0;
    lua.lua_pop(L, isItem ? 2 : 1);
    if (!isItem) return 2;
  }
  lua.lua_pushnil(L);
  return 1;
}

function pairs(L: State): number {
  lauxlib.luaL_checktype(L, 1, lua.LUA_TTABLE);
  lua.lua_pushcfunction(L, next);
  lua.lua_pushvalue(L, 1);
  lua.lua_pushnil(L);
  return 3;
}

/** Redis's own `pcall`, which hands back an error reply as its text. */
function pcall(L: State): number {
  lauxlib.luaL_checkany(L, 1);
  const succeeded = callProtected(L, lua.lua_gettop(L) - 1, lua.LUA_MULTRET, 0);
  if (!succeeded && lua.lua_type(L, 1) === lua.LUA_TTABLE) {
    pushField(L, 1, "err");
    if (lua.lua_isstring(L, -1)) lua.lua_replace(L, 1);
    lua.lua_settop(L, 1);
  }
  lauxlib.luaL_checkstack(L, 1, null);
  lua.lua_pushboolean(L, succeeded);
  lua.lua_insert(L, 1);
  return lua.lua_gettop(L);
}

function xpcall(L: State): number {
  lauxlib.luaL_checkany(L, 2);
  lua.lua_settop(L, 2);
  lua.lua_insert(L, 1);
  const succeeded = callProtected(L, 0, lua.LUA_MULTRET, 1);
  lauxlib.luaL_checkstack(L, 1, null);
  lua.lua_pushboolean(L, succeeded);
  lua.lua_replace(L, 1);
  return lua.lua_gettop(L);
}

function assert(L: State): number {
  lauxlib.luaL_checkany(L, 1);
  if (lua.lua_toboolean(L, 1)) return lua.lua_gettop(L);
  return raise(L, lua.lua_isnoneornil(L, 2) ? "assertion failed!" : decode(lauxlib.luaL_checkstring(L, 2)));
}

export function baseLibrary(L: State): Library {
  luaopen_base(L);
  const error = nativeField(L, "error");
  const ipairs = nativeField(L, "ipairs");
  const tonumber = nativeField(L, "tonumber");
  return {
    ...Object.fromEntries(
      ["rawequal", "rawget", "select", "type"].map((name) => [name, nativeField(L, name)]),
    ),
    _VERSION: "Lua 5.1",
    assert,
    next,
    pairs,
    pcall,
    tostring,
    unpack,
    xpcall,
    error: (L) => {
      // 5.1 puts the position before a number too.
      if (lua.lua_type(L, 1) === lua.LUA_TNUMBER && integerArgument(L, 2, 1) > 0) textAt(L, 1);
      return error(L);
    },
    ipairs: (L) => {
      lauxlib.luaL_checktype(L, 1, lua.LUA_TTABLE);
      return ipairs(L);
    },
    tonumber: (L) => {
      const base = integerArgument(L, 2, 10);
      if (base !== 10) return tonumberInBase(L, base);
      if (lua.lua_gettop(L) > 1) lua.lua_settop(L, 1);
      return tonumber(L);
    },
  };
}
