import { sha1 } from "@noble/hashes/legacy.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { type Command, isError, type Reply } from "../../../trace/protocol";
import { allocate, spend } from "../budget";
import { lua, type Native, type State } from "../fengari";
import { numberToWord } from "../numbers";
import { pushReply } from "../replies";
import { abortHere, argumentIndices, pushText, textAt } from "../stack";
import type { Library } from "./library";

const STEPS_PER_COMMAND = 10;
/** A word may stay in the keyspace as an item or a field. */
const WORD_BYTES = 32;

type Call = (command: Command) => Reply;

export const sha1Hex = (bytes: Uint8Array): string => bytesToHex(sha1(bytes));

function runCommand(L: State, call: Call): Reply {
  const indices = argumentIndices(L);
  spend(STEPS_PER_COMMAND);
  allocate(indices.length * WORD_BYTES);
  if (indices.length === 0)
    return { error: "ERR Please specify at least one argument for this redis lib call" };
  if (!indices.every((index) => lua.lua_isstring(L, index))) {
    return { error: "ERR Lua redis lib command arguments must be strings or integers" };
  }
  const command = indices.map((index) =>
    lua.lua_type(L, index) === lua.LUA_TNUMBER ? numberToWord(lua.lua_tonumber(L, index)) : textAt(L, index),
  );
  try {
    return call(command);
  } catch (error) {
    return abortHere(L, error);
  }
}

const replyBuilder =
  (build: (text: string) => Reply): Native =>
  (L) => {
    const isValid = lua.lua_gettop(L) === 1 && lua.lua_type(L, 1) === lua.LUA_TSTRING;
    pushReply(L, isValid ? build(textAt(L, 1)) : { error: "ERR wrong number or type of arguments" });
    return 1;
  };

/** The first word is the error's code, and a text of one word gets ERR. */
function errorReply(text: string): Reply {
  const bare = text.replace(/^-/, "");
  const space = bare.indexOf(" ");
  const message = [...bare.slice(space + 1)];
  const isText = (character: string): boolean => character !== "\r" && character !== "\n";
  const trimmed = message.slice(message.findIndex(isText), message.findLastIndex(isText) + 1).join("");
  return { error: `${space < 0 ? "ERR" : bare.slice(0, space)} ${trimmed}` };
}

function fail(L: State, error: string): never {
  pushReply(L, { error });
  return lua.lua_error(L);
}

/** A script cannot read the log, so dropping its lines changes no result. */
function log(L: State): number {
  if (lua.lua_gettop(L) < 2) fail(L, "ERR redis.log() requires two arguments or more.");
  if (!lua.lua_isnumber(L, 1)) fail(L, "ERR First argument must be a number (log level).");
  const level = Math.trunc(lua.lua_tonumber(L, 1));
  return level >= 0 && level <= 3 ? 0 : fail(L, "ERR Invalid log level.");
}

function sha1hex(L: State): number {
  if (lua.lua_gettop(L) !== 1) fail(L, "ERR wrong number of arguments");
  const bytes = lua.lua_isstring(L, 1) ? lua.lua_tostring(L, 1) : new Uint8Array();
  spend(STEPS_PER_COMMAND + bytes.length);
  pushText(L, sha1Hex(bytes));
  return 1;
}

export function redisLibrary(call: Call): Library {
  return {
    call: (L) => {
      const reply = runCommand(L, call);
      pushReply(L, reply);
      return isError(reply) ? lua.lua_error(L) : 1;
    },
    pcall: (L) => {
      pushReply(L, runCommand(L, call));
      return 1;
    },
    error_reply: replyBuilder(errorReply),
    status_reply: replyBuilder((status) => ({ status })),
    sha1hex,
    // Since Redis 7, it changes nothing.
    replicate_commands: (L) => {
      lua.lua_pushboolean(L, true);
      return 1;
    },
    log,
    LOG_DEBUG: 0,
    LOG_VERBOSE: 1,
    LOG_NOTICE: 2,
    LOG_WARNING: 3,
  };
}
