import type { Reply } from "../../../trace/protocol";
import { NOT_AN_INTEGER, OVERFLOW, WRONG_TYPE, wrongArity } from "../errors";
import { add, parseInteger } from "../integers";
import type { Keyspace } from "../keyspace";
import type { Definition, Definitions, Words } from "./definition";

type Fields = Map<string, string>;

const NO_FIELDS: ReadonlyMap<string, string> = new Map();

/** Makes a command that reads a hash, to which a missing key is an empty one. */
const reading =
  (read: (fields: ReadonlyMap<string, string>, words: Words) => Reply): Definition["run"] =>
  (keyspace, words) => {
    const entry = keyspace.find(words[1]);
    if (entry === undefined) return read(NO_FIELDS, words);
    return entry.type === "hash" ? read(entry.value, words) : WRONG_TYPE;
  };

/** The key's fields, created if it is missing; undefined if it holds another type. */
function fieldsToWrite(keyspace: Keyspace, key: string): Fields | undefined {
  const entry =
    keyspace.find(key) ?? keyspace.put(key, { type: "hash", value: new Map(), expiresAtMs: null });
  return entry.type === "hash" ? entry.value : undefined;
}

function setFields(keyspace: Keyspace, words: Words): Reply {
  if (words.length % 2 === 1) return wrongArity("hset");
  const fields = fieldsToWrite(keyspace, words[1]);
  if (fields === undefined) return WRONG_TYPE;
  const sizeBefore = fields.size;
  for (let at = 2; at < words.length; at += 2) fields.set(words[at] as string, words[at + 1] as string);
  keyspace.touch(words[1]);
  return fields.size - sizeBefore;
}

function increaseField(keyspace: Keyspace, words: Words): Reply {
  const step = parseInteger(words[3]);
  if (step === undefined) return NOT_AN_INTEGER;
  const fields = fieldsToWrite(keyspace, words[1]);
  if (fields === undefined) return WRONG_TYPE;
  const old = parseInteger(fields.get(words[2]) ?? "0");
  if (old === undefined) return { error: "ERR hash value is not an integer" };
  const sum = add(old, step);
  if (sum === undefined) return OVERFLOW;
  fields.set(words[2], String(sum));
  keyspace.touch(words[1]);
  return Number(sum);
}

function deleteFields(keyspace: Keyspace, words: Words): Reply {
  const entry = keyspace.find(words[1]);
  if (entry === undefined) return 0;
  if (entry.type !== "hash") return WRONG_TYPE;
  let removed = 0;
  for (let at = 2; at < words.length; at++) {
    if (entry.value.delete(words[at] as string)) removed++;
  }
  if (removed > 0) keyspace.touch(words[1]);
  if (entry.value.size === 0) keyspace.remove(words[1]);
  return removed;
}

export const HASH_COMMANDS: Definitions = {
  HSET: { arity: -4, writes: true, run: setFields },
  HGET: { arity: 3, run: reading((fields, words) => fields.get(words[2]) ?? null) },
  HGETALL: { arity: 2, run: reading((fields) => [...fields].flat()) },
  HEXISTS: { arity: 3, run: reading((fields, words) => (fields.has(words[2]) ? 1 : 0)) },
  HINCRBY: { arity: 4, writes: true, run: increaseField },
  HDEL: { arity: -3, writes: true, run: deleteFields },
};
