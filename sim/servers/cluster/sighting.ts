import { firstOf } from "../../collections";
import { integerIn } from "../../trace/protocol";
import type { Sighting } from "../lock-record";
import type { Entry } from "../redis/keyspace";

/** Reads a key as a lock. Its server's clock is `clockSkewMs` ahead of simulated time. */
export function sightingOf(entry: Readonly<Entry> | undefined, clockSkewMs: number): Sighting | null {
  if (entry === undefined) return null;
  const { type } = entry;
  const expiresAtMs = entry.expiresAtMs === null ? null : entry.expiresAtMs - clockSkewMs;
  if (type === "string") return { type, value: entry.value, holds: 1, expiresAtMs };
  if (type === "list") return { type, value: entry.value[0] as string, holds: 1, expiresAtMs };
  const value = firstOf(entry.value.keys()) as string;
  // The members behind the first wait their turn, or have added themselves only to learn their rank.
  if (type !== "hash") return { type, value, holds: 1, expiresAtMs };
  // An edited script can let a second owner into the hash. That owner holds the lock too.
  let holds = 0;
  for (const count of entry.value.values()) holds += integerIn(count) ?? 1;
  return { type, value, holds, expiresAtMs };
}

export function membersOf(entry: Readonly<Entry> | undefined): readonly string[] | undefined {
  if (entry?.type === "list") return entry.value;
  return entry?.type === "set" || entry?.type === "zset" ? [...entry.value.keys()] : undefined;
}
