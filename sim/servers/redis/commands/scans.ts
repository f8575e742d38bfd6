import { OK, type Reply } from "../../../trace/protocol";
import { LUA_LIMITS } from "../../lua/limits";
import { pastLimit, unmodelled } from "../../lua/stop";
import { SYNTAX } from "../errors";
import { matchesGlob } from "../glob";
import type { Keyspace } from "../keyspace";
import { integer, pairs } from "./arguments";
import { type Definitions, keyword, type Words, writing } from "./definition";

const TYPES = ["STRING", "HASH", "LIST", "SET", "ZSET", "STREAM"];

/** Redis leaves the order open. Here it is the order in which the keys were first written. */
function liveKeys(keyspace: Keyspace, pattern = "*"): string[] {
  keyspace.listWork += keyspace.entries.size;
  const keys = [...keyspace.entries.keys()].filter((key) => keyspace.find(key) !== undefined);
  if (pattern === "*") return keys;
  // One call can take long enough to need the limit before it starts.
  const work = keys.reduce((sum, key) => sum + (key.length + 1) * pattern.length, 0);
  if (work > LUA_LIMITS.listWork) throw pastLimit("listWork");
  keyspace.listWork += work;
  return keys.filter((key) => matchesGlob(pattern, key));
}

/** COUNT is only a hint, so the first page has every key, and no other cursor is ever handed out. */
function scan(keyspace: Keyspace, words: Words): Reply {
  if (!/^[\s+-]*\d*$/.test(words[1])) return { error: "ERR invalid cursor" };
  if (words[1] !== "0") throw unmodelled(`SCAN ${words[1]}`);
  let pattern: string | undefined;
  let type: string | undefined;
  for (const [name, value] of pairs(words, 2)) {
    const option = value === undefined ? "" : keyword(name);
    if (option === "MATCH") pattern = value;
    else if (option === "TYPE") type = keyword(value);
    else if (option !== "COUNT" || integer(value) < 1) return SYNTAX;
  }
  // Servers differ on whether that is an error.
  if (type !== undefined && !TYPES.includes(type)) throw unmodelled(`SCAN … TYPE ${type}`);
  const isWanted = (key: string): boolean =>
    type === undefined || keyspace.peek(key)?.type === type.toLowerCase();
  return ["0", liveKeys(keyspace, pattern).filter(isWanted)];
}

function flush(keyspace: Keyspace, words: Words): Reply {
  if (words.length > 2 || !["SYNC", "ASYNC"].includes(keyword(words[1] ?? "SYNC"))) return SYNTAX;
  for (const key of liveKeys(keyspace)) keyspace.remove(key);
  return OK;
}

/** The commands that go through every key. */
export const SCAN_COMMANDS: Definitions = {
  KEYS: { arity: 2, run: (keyspace, words) => liveKeys(keyspace, words[1]) },
  SCAN: { arity: -2, run: scan },
  DBSIZE: { arity: 1, run: (keyspace) => liveKeys(keyspace).length },
  FLUSHDB: writing(-1, flush),
};
