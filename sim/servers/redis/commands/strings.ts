import { OK, type Reply } from "../../../trace/protocol";
import { OVERFLOW, refuse, SYNTAX, wrongArity } from "../errors";
import { add, canNegate, type Integer } from "../integers";
import type { Entry, Keyspace } from "../keyspace";
import { bytesOf, textOf } from "../text";
import { floatSum, integer, pairs } from "./arguments";
import { type Definition, type Definitions, keyword, type Words, writing } from "./definition";
import { expireAt, isLifetime, type Lifetime, persist, positiveDeadline } from "./expiry";
import { set } from "./set";
import { store, valueAt } from "./values";

const get = (keyspace: Keyspace, words: Words): string | null =>
  valueAt(keyspace, words[1], "string") ?? null;

const getMany = (keyspace: Keyspace, words: Words): Reply =>
  words.slice(1).map((key) => {
    const entry = keyspace.find(key);
    return entry?.type === "string" ? entry.value : null;
  });

function getAndDelete(keyspace: Keyspace, words: Words): Reply {
  const value = get(keyspace, words);
  if (value !== null) keyspace.remove(words[1]);
  return value;
}

function getAndExpire(keyspace: Keyspace, words: Words): Reply {
  let change: Lifetime | "PERSIST" | undefined;
  let time = "";
  // As in SET, an option may be repeated, but not joined by another.
  for (let at = 2; at < words.length; at++) {
    const option = keyword(words[at] as string);
    if ((option !== "PERSIST" && !isLifetime(option)) || option !== (change ?? option)) return SYNTAX;
    change = option;
    if (option !== "PERSIST") time = words[++at] ?? refuse(SYNTAX);
  }
  const value = get(keyspace, words);
  if (value === null || change === undefined) return value;
  if (change === "PERSIST") persist(keyspace, words);
  else {
    const atMs = positiveDeadline(keyspace, "getex", change, integer(time));
    expireAt(keyspace, words[1], keyspace.peek(words[1]) as Entry, atMs);
  }
  return value;
}

const settingFor = (lifetime: Lifetime): Definition =>
  writing(4, (keyspace, words) => {
    const expiresAtMs = positiveDeadline(keyspace, words[0], lifetime, integer(words[2]));
    keyspace.put(words[1], { type: "string", value: words[3], expiresAtMs });
    return OK;
  });

function assignments(words: Words): [key: string, value: string][] {
  return words.length % 2 === 0 ? refuse(wrongArity(words[0])) : pairs(words, 1);
}

function setMany(keyspace: Keyspace, words: Words): Reply {
  for (const [key, value] of assignments(words))
    keyspace.put(key, { type: "string", value, expiresAtMs: null });
  return OK;
}

function setIfAbsent(keyspace: Keyspace, words: Words): Reply {
  if (assignments(words).some(([key]) => keyspace.find(key) !== undefined)) return 0;
  setMany(keyspace, words);
  return 1;
}

function bytesAt(keyspace: Keyspace, words: Words): string {
  const text = get(keyspace, words) ?? "";
  keyspace.listWork += text.length;
  return bytesOf(text);
}

function append(keyspace: Keyspace, words: Words): Reply {
  const bytes = bytesAt(keyspace, words) + bytesOf(words[2]);
  store(keyspace, words[1], "string", textOf(bytes));
  return bytes.length;
}

function increase(keyspace: Keyspace, words: Words, step: Integer): Reply {
  const sum = add(integer(get(keyspace, words) ?? "0"), step) ?? refuse(OVERFLOW);
  store(keyspace, words[1], "string", String(sum));
  return Number(sum);
}

function decreaseBy(keyspace: Keyspace, words: Words): Reply {
  const step = integer(words[2]);
  return canNegate(step)
    ? increase(keyspace, words, step && -step)
    : { error: "ERR decrement would overflow" };
}

function increaseByFloat(keyspace: Keyspace, words: Words): Reply {
  const sum = floatSum(keyspace, get(keyspace, words) ?? "0", words[2]);
  store(keyspace, words[1], "string", sum);
  return sum;
}

export const STRING_COMMANDS: Definitions = {
  GET: { arity: 2, run: get },
  MGET: { arity: -2, run: getMany },
  STRLEN: { arity: 2, run: (keyspace, words) => bytesAt(keyspace, words).length },
  GETDEL: writing(2, getAndDelete),
  GETEX: writing(-2, getAndExpire),
  GETSET: writing(3, (keyspace, words) => set(keyspace, ["SET", words[1], words[2], "GET"])),
  SET: writing(-3, set),
  SETEX: settingFor("EX"),
  PSETEX: settingFor("PX"),
  SETNX: writing(3, setIfAbsent),
  MSET: writing(-3, setMany),
  MSETNX: writing(-3, setIfAbsent),
  APPEND: writing(3, append),
  INCR: writing(2, (keyspace, words) => increase(keyspace, words, 1)),
  DECR: writing(2, (keyspace, words) => increase(keyspace, words, -1)),
  INCRBY: writing(3, (keyspace, words) => increase(keyspace, words, integer(words[2]))),
  DECRBY: writing(3, decreaseBy),
  INCRBYFLOAT: writing(3, increaseByFloat),
};
