import type { Milestone } from "../names";

/** A fault has exactly one of the two. */
export interface Trigger {
  atMs?: number;
  when?: { client: string; reaches: Milestone; afterMs: number };
}
