import type { Reply } from "../../../trace/protocol";
import { oneLine } from "../../lua/replies";
import { invalidExpiry, refuse } from "../errors";
import { deadlineMs, type Integer } from "../integers";
import type { Entry, Keyspace } from "../keyspace";
import { integer } from "./arguments";
import { type Definition, type Definitions, keyword, type Words, writing } from "./definition";

/** The ways to give a time, by their names in SET. */
const LIFETIMES = {
  EX: { unitMs: 1000, isAbsolute: false },
  PX: { unitMs: 1, isAbsolute: false },
  EXAT: { unitMs: 1000, isAbsolute: true },
  PXAT: { unitMs: 1, isAbsolute: true },
} as const;

export type Lifetime = keyof typeof LIFETIMES;

export const isLifetime = (word: string): word is Lifetime => Object.hasOwn(LIFETIMES, word);

function deadlineOf(keyspace: Keyspace, name: string, lifetime: Lifetime, amount: Integer): number {
  const { unitMs, isAbsolute } = LIFETIMES[lifetime];
  return deadlineMs(isAbsolute ? 0 : keyspace.nowMs, amount, unitMs) ?? refuse(invalidExpiry(name));
}

/** SET and its kin refuse a time that is not positive, where EXPIRE deletes the key. */
export const positiveDeadline = (
  keyspace: Keyspace,
  name: string,
  lifetime: Lifetime,
  amount: Integer,
): number => (amount > 0 ? deadlineOf(keyspace, name, lifetime, amount) : refuse(invalidExpiry(name)));

export function expireAt(keyspace: Keyspace, key: string, entry: Entry, atMs: number): void {
  entry.expiresAtMs = atMs;
  if (atMs <= keyspace.nowMs) keyspace.remove(key);
  else keyspace.touch(key);
}

/** Whether each option lets a deadline replace the old one, which is infinite if there is none. */
const CONDITIONS: ReadonlyMap<string, (oldMs: number, newMs: number) => boolean> = new Map([
  ["NX", (oldMs: number) => oldMs === Infinity],
  ["XX", (oldMs: number) => oldMs !== Infinity],
  ["GT", (oldMs: number, newMs: number) => newMs > oldMs],
  ["LT", (oldMs: number, newMs: number) => newMs < oldMs],
]);

function readConditions(words: Words): string[] {
  const options = words
    .slice(3)
    .map((word) =>
      CONDITIONS.has(keyword(word))
        ? keyword(word)
        : refuse({ error: oneLine(`ERR Unsupported option ${word}`) }),
    );
  if (options.includes("NX") && options.some((option) => option !== "NX"))
    refuse({ error: "ERR NX and XX, GT or LT options at the same time are not compatible" });
  if (options.includes("GT") && options.includes("LT"))
    refuse({ error: "ERR GT and LT options at the same time are not compatible" });
  return options;
}

const expiring = (lifetime: Lifetime): Definition =>
  writing(-3, (keyspace, words) => {
    const options = readConditions(words);
    const atMs = deadlineOf(keyspace, words[0], lifetime, integer(words[2]));
    const entry = keyspace.find(words[1]);
    if (entry === undefined) return 0;
    if (!options.every((option) => CONDITIONS.get(option)?.(entry.expiresAtMs ?? Infinity, atMs))) return 0;
    expireAt(keyspace, words[1], entry, atMs);
    return 1;
  });

const telling = (lifetime: Lifetime): Definition => ({
  arity: 2,
  run(keyspace, words) {
    const { unitMs, isAbsolute } = LIFETIMES[lifetime];
    const entry = keyspace.find(words[1]);
    if (entry === undefined) return -2;
    if (entry.expiresAtMs === null) return -1;
    return Math.round((entry.expiresAtMs - (isAbsolute ? 0 : keyspace.nowMs)) / unitMs);
  },
});

export function persist(keyspace: Keyspace, words: Words): Reply {
  const entry = keyspace.find(words[1]);
  if (entry === undefined || entry.expiresAtMs === null) return 0;
  entry.expiresAtMs = null;
  keyspace.touch(words[1]);
  return 1;
}

export const EXPIRY_COMMANDS: Definitions = {
  EXPIRE: expiring("EX"),
  PEXPIRE: expiring("PX"),
  EXPIREAT: expiring("EXAT"),
  PEXPIREAT: expiring("PXAT"),
  PERSIST: writing(2, persist),
  TTL: telling("EX"),
  PTTL: telling("PX"),
  EXPIRETIME: telling("EXAT"),
  PEXPIRETIME: telling("PXAT"),
};
