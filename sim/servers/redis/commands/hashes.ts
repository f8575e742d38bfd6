import { OK, type Reply } from "../../../trace/protocol";
import { OVERFLOW, refuse, wrongArity } from "../errors";
import { add, parseInteger } from "../integers";
import type { Keyspace } from "../keyspace";
import { floatSum, integer, isFiniteDecimal, pairs } from "./arguments";
import { type Definitions, type Words, writing } from "./definition";
import { open, reading, removing, store } from "./values";

function setFields(keyspace: Keyspace, words: Words): number {
  if (words.length % 2 === 1) refuse(wrongArity(words[0]));
  const fields = open(keyspace, words[1], "hash");
  const sizeBefore = fields.size;
  for (const [field, value] of pairs(words, 2)) fields.set(field, value);
  store(keyspace, words[1], "hash", fields);
  return fields.size - sizeBefore;
}

function setFieldsForOk(keyspace: Keyspace, words: Words): Reply {
  setFields(keyspace, words);
  return OK;
}

const setIfAbsent = (keyspace: Keyspace, words: Words): Reply =>
  open(keyspace, words[1], "hash").has(words[2]) ? 0 : setFields(keyspace, words);

function changeNumber(keyspace: Keyspace, words: Words, change: (old: string) => string): string {
  const fields = open(keyspace, words[1], "hash");
  const value = change(fields.get(words[2]) ?? "0");
  store(keyspace, words[1], "hash", fields.set(words[2], value));
  return value;
}

function increase(keyspace: Keyspace, words: Words): Reply {
  const step = integer(words[3]);
  const sum = changeNumber(keyspace, words, (text) => {
    const old = parseInteger(text) ?? refuse({ error: "ERR hash value is not an integer" });
    return String(add(old, step) ?? refuse(OVERFLOW));
  });
  return Number(sum);
}

function increaseByFloat(keyspace: Keyspace, words: Words): Reply {
  if (!isFiniteDecimal(words[3])) return { error: "ERR value is NaN or Infinity" };
  return changeNumber(keyspace, words, (old) =>
    floatSum(keyspace, old, words[3], { error: "ERR hash value is not a float" }),
  );
}

export const HASH_COMMANDS: Definitions = {
  HSET: writing(-4, setFields),
  HMSET: writing(-4, setFieldsForOk),
  HSETNX: writing(4, setIfAbsent),
  HINCRBY: writing(4, increase),
  HINCRBYFLOAT: writing(4, increaseByFloat),
  HDEL: removing("hash"),
  HGET: reading("hash", 3, (fields, words) => fields.get(words[2]) ?? null),
  HMGET: reading("hash", -3, (fields, words) => words.slice(2).map((field) => fields.get(field) ?? null)),
  HGETALL: reading("hash", 2, (fields) => [...fields].flat()),
  HKEYS: reading("hash", 2, (fields) => [...fields.keys()]),
  HVALS: reading("hash", 2, (fields) => [...fields.values()]),
  HLEN: reading("hash", 2, (fields) => fields.size),
  HEXISTS: reading("hash", 3, (fields, words) => Number(fields.has(words[2]))),
};
