import { violationKinds } from "../../checks/expectation";
import { Masters } from "../../checks/masters";
import type { Outline } from "../../run";

/**
 * How near a run came to failing, to decide which runs get another fault first. It only orders the
 * search, and never rules a run out.
 */
export function dangerOf({ trace, verdict }: Outline): number {
  const masters = new Masters(trace.cast);
  const inside = new Set<string>();
  let mostLacking = 0;
  for (const fact of trace.facts) {
    masters.see(fact);
    if (fact.kind === "leave") inside.delete(fact.client);
    else if (fact.kind === "enter") inside.add(fact.client);
    else if (fact.kind !== "lock" && fact.kind !== "up") continue;
    for (const client of inside) mostLacking = Math.max(mostLacking, masters.lacking(client).length);
  }
  // Each master that a holder lacks is one fewer to lose. Any violation outweighs them all.
  return violationKinds(verdict).length + Math.min(1, mostLacking / masters.quorum);
}
