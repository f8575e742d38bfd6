import { mixText } from "../mix";
import type { LockOptions } from "../scenario/schema";

/**
 * The value that a request stores in the lock. A "uuid" is made from the client's id: it is as unique
 * as a real one, shows whose it is, and is the same under every seed.
 */
export function tokenFor(kind: LockOptions["token"], client: string, request: number, depth: number): string {
  if (kind === "constant") return "locked";
  if (kind === "thread-id") return `thread-${request}`;
  // The last digit is the depth, so that a nested hold never shares its outer hold's token.
  return `${client}-${(0x100 + ((mixText(0, client) >>> 0) % 0xf00)).toString(16)}${"ab"[depth]}`;
}
