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

function sha1hex(L: State): number {
  if (lua.lua_gettop(L) !== 1) {
    pushReply(L, { error: "ERR wrong number of arguments" });
    lua.lua_error(L);
  }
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
    // A script cannot read the log, so dropping its lines changes no result.
    log: () => 0,
    LOG_DEBUG: 0,
    LOG_VERBOSE: 1,
    LOG_NOTICE: 2,
    LOG_WARNING: 3,
  };
}
