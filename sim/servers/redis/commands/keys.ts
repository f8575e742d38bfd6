import type { Reply } from "../../../trace/protocol";
import { unmodelled } from "../../lua/stop";
import { invalidExpiry, NOT_AN_INTEGER, wrongArity } from "../errors";
import { deadlineMs, parseInteger } from "../integers";
import type { Keyspace } from "../keyspace";
import { type Definitions, keyword, type Words } from "./definition";
import { UNMODELLED_CONDITIONS } from "./set";

function del(keyspace: Keyspace, words: Words): Reply {
  let removed = 0;
  for (let at = 1; at < words.length; at++) {
    const key = words[at] as string;
    if (keyspace.find(key) === undefined) continue;
    keyspace.remove(key);
    removed++;
  }
  return removed;
}

function delIfEqual(keyspace: Keyspace, words: Words): Reply {
  if (words.length === 2) return del(keyspace, words);
  if (words.length !== 4) return wrongArity("delex");
  const condition = keyword(words[2]);
  if (UNMODELLED_CONDITIONS.includes(condition)) throw unmodelled(`DELEX … ${condition}`);
  const entry = keyspace.find(words[1]);
  if (entry === undefined) return 0;
  if (entry.type !== "string")
    return { error: "ERR Key should be of string type if conditions are specified" };
  if (condition !== "IFEQ") return { error: "ERR Invalid condition. Use IFEQ, IFNE, IFDEQ, or IFDNE" };
  if (entry.value !== words[3]) return 0;
  keyspace.remove(words[1]);
  return 1;
}

function exists(keyspace: Keyspace, words: Words): Reply {
  let found = 0;
  for (let at = 1; at < words.length; at++) {
    if (keyspace.find(words[at] as string) !== undefined) found++;
  }
  return found;
}

function expire(keyspace: Keyspace, words: Words, unitMs: number): Reply {
  if (words.length > 3) throw unmodelled(`${keyword(words[0])} … ${keyword(words[3])}`);
  const amount = parseInteger(words[2]);
  if (amount === undefined) return NOT_AN_INTEGER;
  const atMs = deadlineMs(keyspace.nowMs, amount, unitMs);
  if (atMs === undefined) return invalidExpiry(words[0]);
  const entry = keyspace.find(words[1]);
  if (entry === undefined) return 0;
  if (amount <= 0) {
    keyspace.remove(words[1]);
  } else {
    entry.expiresAtMs = atMs;
    keyspace.touch(words[1]);
  }
  return 1;
}

function persist(keyspace: Keyspace, words: Words): Reply {
  const entry = keyspace.find(words[1]);
  if (entry === undefined || entry.expiresAtMs === null) return 0;
  entry.expiresAtMs = null;
  keyspace.touch(words[1]);
  return 1;
}

function timeToLive(keyspace: Keyspace, key: string, unitMs: number): Reply {
  const entry = keyspace.find(key);
  if (entry === undefined) return -2;
  return entry.expiresAtMs === null ? -1 : Math.round((entry.expiresAtMs - keyspace.nowMs) / unitMs);
}

export const KEY_COMMANDS: Definitions = {
  DEL: { arity: -2, writes: true, run: del },
  // It frees the memory later, which no client can tell.
  UNLINK: { arity: -2, writes: true, run: del },
  DELEX: { arity: -2, writes: true, run: delIfEqual },
  EXISTS: { arity: -2, run: exists },
  TYPE: { arity: 2, run: (keyspace, words) => ({ status: keyspace.find(words[1])?.type ?? "none" }) },
  EXPIRE: { arity: -3, writes: true, run: (keyspace, words) => expire(keyspace, words, 1000) },
  PEXPIRE: { arity: -3, writes: true, run: (keyspace, words) => expire(keyspace, words, 1) },
  PERSIST: { arity: 2, writes: true, run: persist },
  TTL: { arity: 2, run: (keyspace, words) => timeToLive(keyspace, words[1], 1000) },
  PTTL: { arity: 2, run: (keyspace, words) => timeToLive(keyspace, words[1], 1) },
};
