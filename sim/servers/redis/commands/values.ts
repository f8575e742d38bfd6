import type { Reply } from "../../../trace/protocol";
import { refuse, WRONG_TYPE } from "../errors";
import { type Collection, countOf, type Entry, type Keyspace, type Values } from "../keyspace";
import { SortedSet } from "../sorted-set";
import type { Definition, Words } from "./definition";

const EMPTY: { readonly [Type in Collection]: () => Values[Type] } = {
  hash: () => new Map(),
  list: () => [],
  set: () => new Set(),
  zset: () => new SortedSet(),
};

/** Moving items up is one block copy, far cheaper than comparing them. */
const MOVES_PER_COMPARISON = 16;

export function chargeMoves(keyspace: Keyspace, items: number): void {
  keyspace.listWork += Math.floor(items / MOVES_PER_COMPARISON);
}

/** The key's value, if it has one. Refuses a key of another type. */
export function valueAt<Type extends keyof Values>(
  keyspace: Keyspace,
  key: string,
  type: Type,
): Values[Type] | undefined {
  const entry = keyspace.find(key);
  return entry === undefined || entry.type === type ? (entry?.value as Values[Type]) : refuse(WRONG_TYPE);
}

/** The key's items. A missing key has none, and comes to be only at `store`. */
export const open = <Type extends Collection>(keyspace: Keyspace, key: string, type: Type): Values[Type] =>
  valueAt(keyspace, key, type) ?? EMPTY[type]();

/** Follows a change to a key that has been looked up. It keeps its deadline, and goes with its last item. */
export function store<Type extends keyof Values>(
  keyspace: Keyspace,
  key: string,
  type: Type,
  value: Values[Type],
): void {
  if (typeof value !== "string" && countOf(value) === 0) keyspace.remove(key);
  else keyspace.put(key, { type, value, expiresAtMs: keyspace.peek(key)?.expiresAtMs ?? null } as Entry);
}

/** Defines a command that only reads the items of its key. */
export const reading = <Type extends Collection>(
  type: Type,
  arity: number,
  read: (items: Values[Type], words: Words) => Reply,
): Definition => ({ arity, run: (keyspace, words) => read(open(keyspace, words[1], type), words) });

/** Defines HDEL, SREM or ZREM. */
export const removing = (type: Exclude<Collection, "list">): Definition => ({
  arity: -3,
  writes: true,
  run(keyspace, words) {
    const items = open(keyspace, words[1], type);
    const removed = words.slice(2).filter((word) => items.delete(word)).length;
    if (type === "zset") chargeMoves(keyspace, removed * items.size);
    if (removed > 0) store(keyspace, words[1], type, items);
    return removed;
  },
});
