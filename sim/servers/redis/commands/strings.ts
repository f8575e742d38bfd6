import type { Reply } from "../../../trace/protocol";
import { NOT_AN_INTEGER, OVERFLOW, WRONG_TYPE } from "../errors";
import { add, canNegate, type Integer, parseInteger } from "../integers";
import type { Keyspace } from "../keyspace";
import type { Definitions, Words } from "./definition";
import { set } from "./set";

function get(keyspace: Keyspace, words: Words): Reply {
  const entry = keyspace.find(words[1]);
  if (entry === undefined) return null;
  return entry.type === "string" ? entry.value : WRONG_TYPE;
}

function setIfAbsent(keyspace: Keyspace, words: Words): Reply {
  if (keyspace.find(words[1]) !== undefined) return 0;
  keyspace.put(words[1], { type: "string", value: words[2], expiresAtMs: null });
  return 1;
}

function increase(keyspace: Keyspace, key: string, step: Integer | undefined): Reply {
  if (step === undefined) return NOT_AN_INTEGER;
  const entry = keyspace.find(key);
  if (entry !== undefined && entry.type !== "string") return WRONG_TYPE;
  const old = entry === undefined ? 0 : parseInteger(entry.value);
  if (old === undefined) return NOT_AN_INTEGER;
  const sum = add(old, step);
  if (sum === undefined) return OVERFLOW;
  keyspace.put(key, { type: "string", value: String(sum), expiresAtMs: entry?.expiresAtMs ?? null });
  return Number(sum);
}

function decreaseBy(keyspace: Keyspace, words: Words): Reply {
  const step = parseInteger(words[2]);
  if (step !== undefined && !canNegate(step)) return { error: "ERR decrement would overflow" };
  return increase(keyspace, words[1], step && -step);
}

export const STRING_COMMANDS: Definitions = {
  GET: { arity: 2, run: get },
  SET: { arity: -3, writes: true, run: set },
  SETNX: { arity: 3, writes: true, run: setIfAbsent },
  GETSET: {
    arity: 3,
    writes: true,
    run: (keyspace, words) => set(keyspace, ["SET", words[1], words[2], "GET"]),
  },
  INCR: { arity: 2, writes: true, run: (keyspace, words) => increase(keyspace, words[1], 1) },
  DECR: { arity: 2, writes: true, run: (keyspace, words) => increase(keyspace, words[1], -1) },
  INCRBY: {
    arity: 3,
    writes: true,
    run: (keyspace, words) => increase(keyspace, words[1], parseInteger(words[2])),
  },
  DECRBY: { arity: 3, writes: true, run: decreaseBy },
};
