import type { Reply } from "../../../trace/protocol";
import { NOT_AN_INTEGER, WRONG_TYPE, wrongArity } from "../errors";
import { canNegate, parseInteger } from "../integers";
import type { Keyspace } from "../keyspace";
import type { Definitions, Words } from "./definition";

const COUNT_OUT_OF_RANGE: Reply = {
  error: "ERR value is out of range, value must between -9223372036854775807 and 9223372036854775807",
};

/** Moving items up is one block copy, far cheaper than comparing them. */
const MOVES_PER_COMPARISON = 16;

/** The key's items, none if it is missing; undefined if it holds another type. */
function itemsOf(keyspace: Keyspace, key: string): string[] | undefined {
  const entry = keyspace.find(key);
  if (entry === undefined) return [];
  return entry.type === "list" ? entry.value : undefined;
}

function push(keyspace: Keyspace, words: Words): Reply {
  const items = itemsOf(keyspace, words[1]);
  if (items === undefined) return WRONG_TYPE;
  if (items.length === 0) keyspace.put(words[1], { type: "list", value: items, expiresAtMs: null });
  for (let at = 2; at < words.length; at++) items.push(words[at] as string);
  keyspace.touch(words[1]);
  return items.length;
}

function pop(keyspace: Keyspace, words: Words): Reply {
  if (words.length > 3) return wrongArity("lpop");
  const counted = words.length === 3;
  const count = counted ? parseInteger(words[2]) : 1;
  if (count === undefined || count < 0) return { error: "ERR value is out of range, must be positive" };
  const items = itemsOf(keyspace, words[1]);
  if (items === undefined) return WRONG_TYPE;
  if (items.length === 0) return null;
  keyspace.listWork += Math.floor(items.length / MOVES_PER_COMPARISON);
  const popped = counted ? items.splice(0, Number(count)) : (items.shift() as string);
  if (count > 0) keyspace.touch(words[1]);
  if (items.length === 0) keyspace.remove(words[1]);
  return popped;
}

function itemAt(keyspace: Keyspace, words: Words): Reply {
  const items = itemsOf(keyspace, words[1]);
  if (items === undefined) return WRONG_TYPE;
  if (items.length === 0) return null;
  const index = parseInteger(words[2]);
  return index === undefined ? NOT_AN_INTEGER : (items.at(Number(index)) ?? null);
}

function range(keyspace: Keyspace, words: Words): Reply {
  const first = parseInteger(words[2]);
  const last = parseInteger(words[3]);
  if (first === undefined || last === undefined) return NOT_AN_INTEGER;
  const items = itemsOf(keyspace, words[1]);
  return items?.slice(Number(first), last === -1 ? undefined : Number(last) + 1) ?? WRONG_TYPE;
}

/** A positive count removes from the head, a negative one from the tail, and zero every match. */
function removeMatches(keyspace: Keyspace, words: Words): Reply {
  const count = parseInteger(words[2]);
  if (count === undefined) return NOT_AN_INTEGER;
  if (!canNegate(count)) return COUNT_OUT_OF_RANGE;
  const entry = keyspace.find(words[1]);
  if (entry === undefined) return 0;
  if (entry.type !== "list") return WRONG_TYPE;
  keyspace.listWork += entry.value.length;

  const most = Math.abs(Number(count)) || Infinity;
  let removed = 0;
  const stays = (item: string): boolean => {
    if (item !== words[3] || removed === most) return true;
    removed++;
    return false;
  };
  entry.value = count < 0 ? entry.value.reverse().filter(stays).reverse() : entry.value.filter(stays);
  if (removed > 0) keyspace.touch(words[1]);
  if (entry.value.length === 0) keyspace.remove(words[1]);
  return removed;
}

export const LIST_COMMANDS: Definitions = {
  RPUSH: { arity: -3, writes: true, run: push },
  LPOP: { arity: -2, writes: true, run: pop },
  LINDEX: { arity: 3, run: itemAt },
  LRANGE: { arity: 4, run: range },
  LREM: { arity: 4, writes: true, run: removeMatches },
  LLEN: { arity: 2, run: (keyspace, words) => itemsOf(keyspace, words[1])?.length ?? WRONG_TYPE },
};
