import { firstOf } from "../collections";
import type { EventOf } from "../trace/events";
import type { Violation } from "./verdict";

/** A client enters while another is inside. They work on the same data, so taking different keys is no excuse. */
export function overlap(
  { client, atMs, index }: EventOf<"enter">,
  inside: ReadonlySet<string>,
): Violation | null {
  const first = firstOf(inside);
  return first === undefined ? null : { kind: "overlap", atMs, event: index, clients: [first, client] };
}
