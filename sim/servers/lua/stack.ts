import { getOrAdd } from "../../collections";
import { bytesOf, textOf } from "../redis/text";
import { abort, spend } from "./budget";
import {
  type LuaString,
  lauxlib,
  lobject,
  lua,
  type Native,
  type State,
  TString,
  to_luastring,
} from "./fengari";
import { isScriptStop, scriptStop, unmodelled } from "./stop";

const BYTES_CONVERTED_PER_STEP = 4;
/** A call takes only so many arguments. */
const CHUNK_BYTES = 4096;

function charactersOf(bytes: Uint8Array): string {
  let characters = "";
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    characters += String.fromCharCode(...bytes.subarray(at, at + CHUNK_BYTES));
  }
  return characters;
}

const arrayOf = (characters: string): Uint8Array =>
  new Uint8Array(characters.length).map((_, at) => characters.charCodeAt(at));

export const encode = (text: string): Uint8Array => arrayOf(bytesOf(text));

/** Lua strings are bytes, and the model's are text. */
export function decode(bytes: Uint8Array & { text?: string }): string {
  spend(bytes.length / BYTES_CONVERTED_PER_STEP);
  // Bytes never change, and a script's constants and arguments are read again and again.
  bytes.text ??= textOf(charactersOf(bytes));
  return bytes.text;
}

export const textAt = (L: State, index: number): string => decode(lua.lua_tostring(L, index));

export const typeNameAt = (L: State, index: number): string => decode(lauxlib.luaL_typename(L, index));

const MOST_INTERNED = 20_000;
const LONGEST_INTERNED = 128;
/** Keys, tokens and field names come again and again, and encoding and hashing them cost more than a short script. */
const interned = new Map<string, LuaString>();

export function pushText(L: State, text: string): void {
  const create = (): LuaString => new TString(L, encode(text));
  if (interned.size === MOST_INTERNED) interned.clear();
  lobject.pushsvalue2s(L, text.length > LONGEST_INTERNED ? create() : getOrAdd(interned, text, create));
}

/** An argument as a string of one character a byte, which JavaScript's string methods can work on. */
export function bytesArgument(L: State, index: number): string {
  const bytes = lauxlib.luaL_checkstring(L, index);
  spend(bytes.length / BYTES_CONVERTED_PER_STEP);
  return charactersOf(bytes);
}

export function pushBytes(L: State, characters: string): void {
  spend(characters.length / BYTES_CONVERTED_PER_STEP);
  lua.lua_pushstring(L, arrayOf(characters));
}

const NULL = {};

/** Pushes `cjson.null`, the only userdata that a script can reach. */
export const pushNull = (L: State): void => lua.lua_pushlightuserdata(L, NULL);

/** The indices of the call's arguments. */
export function argumentIndices(L: State): number[] {
  const indices: number[] = [];
  for (let index = 1; index <= lua.lua_gettop(L); index++) indices.push(index);
  return indices;
}

/** The key on top of the stack as an array index, or 0 if it is not one. */
export function arrayIndex(L: State): number {
  const key = lua.lua_type(L, -1) === lua.LUA_TNUMBER ? lua.lua_tonumber(L, -1) : 0;
  return Number.isSafeInteger(key) && key > 0 ? key : 0;
}

const absolute = (L: State, index: number): number => (index < 0 ? lua.lua_gettop(L) + index + 1 : index);

function pushKey(L: State, key: string | number): void {
  if (typeof key === "string") pushText(L, key);
  else lua.lua_pushnumber(L, key);
}

/** Pushes `table[key]`, without metamethods, and returns its type. */
export function pushField(L: State, table: number, key: string | number): number {
  const at = absolute(L, table);
  pushKey(L, key);
  return lua.lua_rawget(L, at);
}

/** Pops a value into `table[key]`, without metamethods. */
export function popField(L: State, table: number, key: string | number): void {
  const at = absolute(L, table);
  pushKey(L, key);
  lua.lua_insert(L, -2);
  lua.lua_rawset(L, at);
}

/** `table[key]`, if that is a string. */
export function textField(L: State, table: number, key: string): string | undefined {
  const text = pushField(L, table, key) === lua.LUA_TSTRING ? textAt(L, -1) : undefined;
  lua.lua_pop(L, 1);
  return text;
}

/** Takes a function out of the table on top of the stack. */
export function nativeField(L: State, name: string): Native {
  pushField(L, -1, name);
  const native = lua.lua_tocfunction(L, -1);
  lua.lua_pop(L, 1);
  return native;
}

/** An argument as a whole number. Lua 5.1 drops a fraction where 5.3 refuses it. */
export function integerArgument(L: State, index: number, fallback?: number): number {
  if (fallback !== undefined && lua.lua_isnoneornil(L, index)) return fallback;
  return Math.trunc(lauxlib.luaL_checknumber(L, index)) || 0;
}

/** Raises a Lua error that names the calling line. */
export function raise(L: State, message: string): never {
  lauxlib.luaL_where(L, 1);
  pushText(L, message);
  lua.lua_concat(L, 2);
  return lua.lua_error(L);
}

export function refuseArgument(L: State, index: number, reason: string): never {
  return lauxlib.luaL_argerror(L, index, to_luastring(reason));
}

/** The line of the script that is running, or that called the function that is. */
export function currentLine(L: State): number | undefined {
  const frame = new lua.lua_Debug();
  for (let level = 1; level <= 2 && lua.lua_getstack(L, level, frame); level++) {
    lua.lua_getinfo(L, to_luastring("Sl"), frame);
    if (decode(frame.what) !== "J") return frame.currentline;
  }
  return undefined;
}

/** Ends the run, and adds the line to a gap in the model. */
export function abortHere(L: State, error: unknown): never {
  const isGap = isScriptStop(error) && error.why === "unmodelled";
  return abort(isGap ? scriptStop({ ...error, line: currentLine(L) }) : (error as Error));
}

export const refuseUnmodelled = (L: State, feature: string): never => abortHere(L, unmodelled(feature));
