import { SortedSet } from "./sorted-set";

/** What a key of each type holds. */
export interface Values {
  string: string;
  hash: Map<string, string>;
  list: string[];
  set: Set<string>;
  zset: SortedSet;
}

export type Entry = {
  [Type in keyof Values]: { readonly type: Type; value: Values[Type]; expiresAtMs: number | null };
}[keyof Values];

export type Collection = Exclude<keyof Values, "string">;

export const countOf = (items: Values[Collection]): number =>
  Array.isArray(items) ? items.length : items.size;

/** Every key's slot, in order. */
export type Snapshot = ReadonlyMap<string, Entry | undefined>;

function copyOf(entry: Entry): Entry {
  switch (entry.type) {
    case "string":
      return { ...entry };
    case "hash":
      return { ...entry, value: new Map(entry.value) };
    case "list":
      return { ...entry, value: [...entry.value] };
    case "set":
      return { ...entry, value: new Set(entry.value) };
    case "zset":
      return { ...entry, value: new SortedSet(entry.value.ranked) };
  }
}

const copyAll = (entries: Snapshot): Map<string, Entry | undefined> =>
  new Map([...entries].map(([key, entry]) => [key, entry && copyOf(entry)]));

/** The keys of one server. Whoever edits an entry in place must `touch` its key. */
export class Keyspace {
  /** The server's wall clock, which stands still during a command. */
  nowMs = 0;
  /** The keys that the running command has written, or found expired. One may be listed twice. */
  changed: string[] = [];
  /** A replica hides a key that has run out, and leaves deleting it to its master. */
  keepsExpired = false;
  /** Items, keys or bytes searched or moved, so that a script can be charged for them. */
  listWork = 0;
  // A removed key keeps its slot: a lock comes and goes all the time, and deleting makes a Map rehash.
  entries = new Map<string, Entry | undefined>();

  /** The live entry. A key outlives its deadline's own millisecond, and goes when next looked up. */
  find(key: string): Entry | undefined {
    const entry = this.entries.get(key);
    if (entry === undefined || entry.expiresAtMs === null || this.nowMs <= entry.expiresAtMs) return entry;
    if (!this.keepsExpired) this.remove(key);
    return undefined;
  }

  peek(key: string): Entry | undefined {
    return this.entries.get(key);
  }

  put<Kind extends Entry>(key: string, entry: Kind): Kind {
    this.entries.set(key, entry);
    this.touch(key);
    return entry;
  }

  touch(key: string): void {
    if (this.changed.at(-1) !== key) this.changed.push(key);
  }

  save(): Snapshot {
    return copyAll(this.entries);
  }

  load(snapshot: Snapshot): void {
    this.entries = copyAll(snapshot);
  }

  /** Removes a key that exists. */
  remove(key: string): void {
    this.entries.set(key, undefined);
    this.touch(key);
  }
}
