import type { Outline } from "../../run";
import type { SearchRequest } from "./request";

/**
 * The time after which nothing in a run can bring about the goal. No one can oversell once the stock
 * is gone and the store has dealt with the write of everyone who saw some, since the store forgets nothing.
 */
export function decidedAtMs(
  { trace, verdict, scenario }: Outline,
  { goals, unpruned }: SearchRequest,
): number {
  const onlyOversell = goals.length === 1 && goals[0] === "oversell";
  // An edited script need not keep to the rule that a buyer writes only what it has read.
  const staysSoldOut = verdict.left <= 0 && scenario.scripts === undefined;
  if (unpruned || !onlyOversell || !staysSoldOut) return Number.POSITIVE_INFINITY;

  const mayWrite = new Set<string>();
  let lastWriteMs = 0;
  for (const fact of trace.facts) {
    if (fact.kind !== "stock") continue;
    if (fact.action === "read" && fact.left > 0) mayWrite.add(fact.client);
    else if (fact.action !== "read") {
      mayWrite.delete(fact.client);
      lastWriteMs = fact.atMs;
    }
  }
  return mayWrite.size === 0 ? lastWriteMs : Number.POSITIVE_INFINITY;
}
