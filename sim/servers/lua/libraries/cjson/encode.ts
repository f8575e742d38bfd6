import { allocate, exceed, spend } from "../../budget";
import { lauxlib, lua, type State } from "../../fengari";
import { LUA_LIMITS } from "../../limits";
import { numberToText } from "../../numbers";
import { arrayIndex, bytesArgument, pushField, raise, refuseUnmodelled, typeNameAt } from "../../stack";

const STEPS_PER_VALUE = 10;
const BYTES_COPIED_PER_STEP = 64;
/** An array may be half holes, or any holes up to this length. */
const LONGEST_SPARSE = 10;

const refuseTop = (L: State, reason: string): never =>
  raise(L, `Cannot serialise ${typeNameAt(L, -1)}: ${reason}`);

function quote(bytes: string): string {
  const text = JSON.stringify(bytes).replaceAll("/", "\\/").replaceAll("\x7f", "\\u007f");
  allocate(text.length);
  return text;
}

/** The table's greatest key, or 0 unless all are array indices. */
function arrayLength(L: State): number {
  let length = 0;
  let items = 0;
  for (lua.lua_pushnil(L); lua.lua_next(L, -2); items++) {
    spend(1);
    lua.lua_pop(L, 1);
    if (arrayIndex(L) === 0) {
      lua.lua_pop(L, 1);
      return 0;
    }
    length = Math.max(length, arrayIndex(L));
  }
  // cjson counts in 32 bits, and what it makes of more is up to the processor.
  if (length >= 2 ** 31) refuseUnmodelled(L, "cjson.encode with a key beyond 32 bits");
  return length > Math.max(2 * items, LONGEST_SPARSE) ? refuseTop(L, "excessively sparse array") : length;
}

function encodeKey(L: State): string {
  if (!lua.lua_isstring(L, -1)) refuseTop(L, "table key must be a number or string");
  const isNumber = lua.lua_type(L, -1) === lua.LUA_TNUMBER;
  return isNumber ? `"${popJson(L)}"` : popJson(L);
}

/** Lua leaves the order of an object's keys open, and it is not the order that Redis happens to have. */
function encodeTable(L: State, depth: number): string {
  if (depth > LUA_LIMITS.depth) exceed("depth");
  lauxlib.luaL_checkstack(L, 3, null);
  const length = arrayLength(L);
  const parts: string[] = [];
  if (length > 0) {
    while (parts.length < length) {
      pushField(L, -1, parts.length + 1);
      parts.push(popJson(L, depth));
    }
    return `[${parts.join(",")}]`;
  }
  for (lua.lua_pushnil(L); lua.lua_next(L, -2); ) {
    lua.lua_pushvalue(L, -2);
    parts.push(`${encodeKey(L)}:${popJson(L, depth)}`);
  }
  return `{${parts.join(",")}}`;
}

function encode(L: State, depth: number): string {
  switch (lua.lua_type(L, -1)) {
    case lua.LUA_TSTRING:
      return quote(bytesArgument(L, -1));
    case lua.LUA_TNUMBER: {
      const number = lua.lua_tonumber(L, -1);
      return Number.isFinite(number) ? numberToText(number) : refuseTop(L, "must not be NaN or Inf");
    }
    case lua.LUA_TBOOLEAN:
      return String(lua.lua_toboolean(L, -1));
    case lua.LUA_TTABLE:
      return encodeTable(L, depth + 1);
    case lua.LUA_TFUNCTION:
      return refuseTop(L, "type not supported");
    default:
      return "null";
  }
}

/** Pops a value, and returns its JSON with one character a byte. */
export function popJson(L: State, depth = 0): string {
  const json = encode(L, depth);
  spend(STEPS_PER_VALUE + json.length / BYTES_COPIED_PER_STEP);
  lua.lua_pop(L, 1);
  return json;
}
