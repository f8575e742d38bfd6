import fc from "fast-check";
import { evalCommand, type ScriptName } from "../../../clients/scripts";
import type { Command } from "../../../trace/protocol";
import { plainCommands } from "./plain-commands";
import { GRAIN_MS, join, LEASE_MS, mostly, multiples, oneOf, owner, spanMs, type Words } from "./words";

/** A command, or a move of the clock. In a command, `@ms:N` and `@s:N` mean the time N ms from now. */
export type Step = Command | { readonly advanceMs: number };

export const KEYS = ["lock", "锁🔒", "__proto__", "", "stock", "counter", "queue", "deadlines", "stamp"];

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
    script("mark-fenced", join("stock", "stamp"), multiples(1, 1, 4), storeAccess),
    script("mark-stamped", join("stock", "stamp"), owner, storeAccess),
    script("buy", oneOf("stock")),
    join("DEL", "stamp"),
  ),
];

function misspell([name = "", ...rest]: Command, how: number): Command {
  if (how === 0) return [name.toLowerCase(), ...rest];
  if (how === 1) return [name, ...rest.slice(0, -1)];
  // A further word is an option to ZRANK only since Redis 7.2.
  return how === 2 && !name.endsWith("RANK") ? [name, ...rest, "extra"] : [name];
}

/** The one extra grain keeps the clock off every deadline, as a real clock could not be held there. */
const advance = fc.integer({ min: 0, max: 2 }).map((leases) => ({ advanceMs: leases * LEASE_MS + GRAIN_MS }));

/** `isRecent` means Redis 8.4 or later: it adds what only that has, and cases where older ones differ. */
export function sequences(isRecent: boolean): fc.Arbitrary<Step[]> {
  const types = plainCommands(isRecent);
  const plain = fc.oneof(...types);
  const mixes = [...FAMILIES, ...types].map((family) => mostly<Command>(family, plain));
  return fc.oneof(
    ...mixes.map((command) => {
      const misspelt = fc.tuple(command, fc.nat(3)).map((drawn) => misspell(...drawn));
      const step = mostly<Step>(mostly(command, misspelt, 8), advance, 15);
      return fc.array(step, { maxLength: 99, size: "max" });
    }),
  );
}
