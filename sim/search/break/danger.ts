import { violationKinds } from "../../checks/expectation";
import type { Outline } from "../../run";
import { Locks } from "../../trace/locks";

/**
 * How near a run came to failing, to decide which runs get another fault first. It only orders the
 * search, and never rules a run out.
 */
export function dangerOf({ trace, verdict }: Outline): number {
  const locks = new Locks(trace.cast);
  const inside = new Set<string>();
  let mostLacking = 0;
  for (const fact of trace.facts) {
    locks.apply(fact);
    if (fact.kind === "leave") inside.delete(fact.client);
    else if (fact.kind === "enter") inside.add(fact.client);
    else if (fact.kind !== "lock" && fact.kind !== "up") continue;
    for (const client of inside)
      mostLacking = Math.max(mostLacking, locks.lockOf(client).mastersWithout(client).length);
  }
  // Each master that a holder lacks is one fewer to lose. Any violation outweighs them all.
  return violationKinds(verdict).length + Math.min(1, mostLacking / locks.majority);
}
