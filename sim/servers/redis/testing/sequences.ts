import fc from "fast-check";
import { evalCommand, type ScriptName } from "../../../clients/scripts";
import type { Command } from "../../../trace/protocol";

/** Every span of time is a multiple of this, about four months, so that no delay of the machine matters. */
const GRAIN_MS = 1e10;
const LEASE_MS = 100 * GRAIN_MS;

/** A command, or a move of the clock. In a command, `@ms:N` and `@s:N` mean the time N ms from now. */
export type Step = Command | { readonly advanceMs: number };

export const KEYS = ["lock", "锁🔒", "__proto__", "", "stock", "counter", "queue", "deadlines", "stamp"];

type Words = fc.Arbitrary<string | readonly string[]>;

const oneOf = (...words: (string | string[])[]): Words => fc.constantFrom(...words);
const mostly = <T>(usual: fc.Arbitrary<T>, rare: fc.Arbitrary<T>, odds = 4): fc.Arbitrary<T> =>
  fc.oneof({ arbitrary: usual, weight: odds }, { arbitrary: rare, weight: 1 });
const join = (...parts: (Words | string)[]): fc.Arbitrary<string[]> =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((words) => words.flat());
const some = (part: Words, minLength: number, maxLength: number): Words =>
  fc.array(part, { minLength, maxLength }).map((words) => words.flat());
const multiples = (unit: number, min: number, max: number): Words =>
  fc.integer({ min, max }).map((count) => String(count * unit));

const notInteger = oneOf(
  "",
  "abc",
  "1.5",
  "1.0",
  "+5",
  "05",
  "-0",
  " 1",
  "1 ",
  "-",
  "1e3",
  "１",
  "9223372036854775808",
  "-9223372036854775809",
);
const extreme = oneOf(
  "9223372036854775807",
  "9223372036854775806",
  "-9223372036854775808",
  "-9223372036854775807",
);
const integer = mostly(multiples(1, -3, 3), fc.oneof(notInteger, extreme, oneOf("9007199254740993")));
const owner = oneOf("A", "B", "丙:1");
const value = fc.oneof(owner, owner, integer, oneOf("a\r\nb", "\0"));
// Plain commands leave the fair lock's deadlines alone: those hold real TTLs, which are only equal once rounded.
const key = mostly(oneOf("lock", "锁🔒"), oneOf("__proto__", "", "stock", "counter"), 2);
const badSpan = fc.oneof(oneOf("0", "-1"), notInteger, extreme);
const spanMs = mostly(multiples(LEASE_MS, 1, 3), badSpan, 8);
const spanSeconds = mostly(multiples(LEASE_MS / 1000, 1, 3), badSpan);
const instant = (unit: string): Words =>
  mostly(
    multiples(LEASE_MS, 1, 3).map((ms) => `@${unit}:${ms}`),
    oneOf("1", "0", "x"),
  );

function plainCommands(isRecent: boolean): fc.Arbitrary<string[]> {
  const setOption = fc.oneof(
    oneOf("NX", "nx", "XX", "GET", "KEEPTTL"),
    oneOf("NX", "XX", "Get", "keepttl", "bogus"),
    join(oneOf("PX", "px"), spanMs),
    fc.oneof(join("EX", spanSeconds), join("PXAT", instant("ms")), join("EXAT", instant("s"))),
    ...(isRecent ? [join(oneOf("IFEQ", "ifeq"), owner)] : []),
  );
  const set = join("SET", key, value, some(setOption, 0, 3));
  const push = join("RPUSH", key, some(owner, 1, 5));
  return fc.oneof(
    set,
    set,
    set,
    push,
    push,
    join(oneOf("GET", "INCR", "DECR", "TYPE"), key),
    join(oneOf("TTL", "PTTL", "PERSIST"), key),
    join(oneOf("HGETALL", "LLEN", "LPOP"), key),
    join(oneOf("SETNX", "GETSET"), key, value),
    join("PUBLISH", owner, value),
    join(oneOf("DEL", "UNLINK", "EXISTS"), some(key, 1, 3)),
    join("EXPIRE", key, spanSeconds),
    join("PEXPIRE", key, spanMs),
    join(oneOf("INCRBY", "DECRBY"), key, integer),
    join(oneOf("LPOP", "LINDEX"), key, integer),
    join("HSET", key, some(join(owner, value), 1, 2)),
    join(oneOf("HGET", "HEXISTS"), key, owner),
    join("HINCRBY", key, owner, integer),
    join("HDEL", key, some(owner, 1, 3)),
    join(
      "LREM",
      key,
      isRecent ? integer : integer.filter((count) => count !== "-9223372036854775808"),
      owner,
    ),
    join("LRANGE", key, integer, integer),
    fc.oneof(
      join("PING", some(value, 0, 1)),
      join("EVAL", "return {KEYS, ARGV}", integer, some(value, 0, 3)),
    ),
    ...(isRecent ? [join("DELEX", key, mostly(join("IFEQ", owner), oneOf([], ["bogus", "A"])))] : []),
  );
}

const script = (name: ScriptName, keys: Words, ...args: (Words | string)[]): fc.Arbitrary<Command> =>
  fc.tuple(join(keys), join(...args)).map((words) => evalCommand(name, ...words));

const lock = oneOf("lock");
const fencing = oneOf([], ["counter"]);
const fairKeys = join("lock", "queue", "deadlines");
const clientClock = multiples(LEASE_MS, 0, 4);
const storeAccess = oneOf(["GET"], ["DECR"], ["SET", "2"], ["SET", "0"]);

/** Scripts and commands that belong together, so that a sequence gets deep into one lock's states. */
const FAMILIES = [
  fc.oneof(
    script("take-fenced", join("lock", "counter"), owner, fc.oneof(join("PX", spanMs), oneOf([]))),
    script("release", lock, owner),
    script("renew", lock, owner, spanMs),
    script("renew-or-retake", lock, owner, spanMs),
  ),
  fc.oneof(
    script("reentrant-take", join("lock", fencing), owner, spanMs),
    script("reentrant-renew", lock, owner, spanMs),
    script("reentrant-release", lock, owner, spanMs, "channel", oneOf([], "lenient")),
  ),
  fc.oneof(
    script("fair-take", join(fairKeys, fencing), owner, spanMs, clientClock, multiples(LEASE_MS, 1, 3)),
    script("fair-take", fairKeys, owner, spanMs, "0", multiples(LEASE_MS, 1, 3)),
    script("fair-release", fairKeys, owner, spanMs, clientClock, "wake:"),
    script("fair-leave", fairKeys, owner, spanMs, clientClock, "wake:"),
  ),
  fc.oneof(
    script("store-fenced", join("stock", "stamp"), multiples(1, 1, 4), storeAccess),
    script("store-stamped", join("stock", "stamp"), owner, storeAccess),
    script("buy", oneOf("stock")),
    join("DEL", "stamp"),
  ),
];

function misspell([name = "", ...rest]: Command, how: number): Command {
  if (how === 0) return [name.toLowerCase(), ...rest];
  if (how === 1) return [name, ...rest.slice(0, -1)];
  // A further word would be an option to these, and their options are not modelled.
  return how === 2 && !name.endsWith("EXPIRE") ? [name, ...rest, "extra"] : [name];
}

/** The one extra grain keeps the clock off every deadline, as a real clock could not be held there. */
const advance = fc.integer({ min: 0, max: 2 }).map((leases) => ({ advanceMs: leases * LEASE_MS + GRAIN_MS }));

/** `isRecent` means Redis 8.4 or later: it adds DELEX, SET's IFEQ, and an LREM count that 7.0 does not check. */
export function sequences(isRecent: boolean): fc.Arbitrary<Step[]> {
  const plain = plainCommands(isRecent);
  const mixes = [...FAMILIES.map((family) => mostly<Command>(family, plain)), plain, plain, plain, plain];
  return fc.oneof(
    ...mixes.map((command) => {
      const misspelt = fc.tuple(command, fc.nat(3)).map((drawn) => misspell(...drawn));
      const step = mostly<Step>(mostly(command, misspelt, 8), advance, 15);
      return fc.array(step, { maxLength: 99, size: "max" });
    }),
  );
}
