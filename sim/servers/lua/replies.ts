import { isError, isStatus, type Reply } from "../../trace/protocol";
import { allocate, exceed } from "./budget";
import { lauxlib, lua, type State } from "./fengari";
import { LUA_LIMITS } from "./limits";
import { truncate } from "./numbers";
import { popField, pushField, pushText, textAt, textField } from "./stack";

const ITEM_BYTES = 64;

/** Statuses and errors travel as one line. */
export const oneLine = (text: string): string => text.replace(/[\r\n]/g, " ");

export function pushReply(L: State, reply: Reply): void {
  if (reply === null) lua.lua_pushboolean(L, false);
  else if (typeof reply === "number") lua.lua_pushnumber(L, reply);
  else if (typeof reply === "string") pushText(L, reply);
  else if (isError(reply)) pushWrapped(L, "err", reply.error);
  else if (isStatus(reply)) pushWrapped(L, "ok", reply.status);
  else pushList(L, reply);
}

function pushWrapped(L: State, field: string, text: string): void {
  lua.lua_newtable(L);
  pushText(L, text);
  popField(L, -2, field);
}

function pushList(L: State, items: readonly Reply[]): void {
  lua.lua_newtable(L);
  items.forEach((item, offset) => {
    pushReply(L, item);
    lua.lua_rawseti(L, -2, offset + 1);
  });
}

/** Pops a script's result. */
export function popReply(L: State, depth = 0): Reply {
  allocate(ITEM_BYTES);
  const type = lua.lua_type(L, -1);
  let reply: Reply = null;
  if (type === lua.LUA_TSTRING) reply = textAt(L, -1);
  else if (type === lua.LUA_TNUMBER) reply = truncate(lua.lua_tonumber(L, -1));
  else if (type === lua.LUA_TBOOLEAN) reply = lua.lua_toboolean(L, -1) ? 1 : null;
  else if (type === lua.LUA_TTABLE) reply = readTable(L, depth + 1);
  lua.lua_pop(L, 1);
  return reply;
}

function readTable(L: State, depth: number): Reply {
  if (depth > LUA_LIMITS.depth) exceed("depth");
  lauxlib.luaL_checkstack(L, 2, null);
  const error = textField(L, -1, "err");
  if (error !== undefined) return { error: oneLine(error) };
  const status = textField(L, -1, "ok");
  if (status !== undefined) return { status: oneLine(status) };

  const items: Reply[] = [];
  while (pushField(L, -1, items.length + 1) !== lua.LUA_TNIL) items.push(popReply(L, depth));
  lua.lua_pop(L, 1);
  return items;
}
