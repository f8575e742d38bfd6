import { type Holdings, MOST_NOTED, type StoredKey } from "../../trace/key-log";
import { numberToWord } from "../lua/numbers";
import { countOf, type Entry } from "./keyspace";

/** The words of each item, in order. */
function* itemsOf({ type, value }: Entry): Iterable<string | string[]> {
  if (type === "string") yield value;
  else if (type === "zset") for (const { member, score } of value.ranked) yield [member, numberToWord(score)];
  else yield* value;
}

function storedKey(name: string, entry: Entry, clockSkewMs: number): StoredKey {
  const items = [];
  for (const item of itemsOf(entry)) if (items.push(item) === MOST_NOTED) break;
  const size = entry.type === "string" ? 1 : countOf(entry.value);
  const expiresAtMs = entry.expiresAtMs === null ? null : entry.expiresAtMs - clockSkewMs;
  return { name, type: entry.type, words: items.flat(), more: Math.max(0, size - MOST_NOTED), expiresAtMs };
}

/** A copy of a server's first keys. Its clock is `clockSkewMs` ahead of simulated time. */
export function holdingsOf(entries: Iterable<readonly [string, Entry]>, clockSkewMs: number): Holdings {
  const keys: StoredKey[] = [];
  let more = 0;
  for (const [name, entry] of entries) {
    if (keys.length < MOST_NOTED) keys.push(storedKey(name, entry, clockSkewMs));
    else more += 1;
  }
  return { keys, more };
}
