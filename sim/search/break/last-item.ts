import type { Outline } from "../../run";
import type { Scenario } from "../../scenario/schema";
import type { SearchRequest } from "./request";

export const withStock = (scenario: Scenario, stock: number): Scenario => ({
  ...scenario,
  shop: { ...scenario.shop, stock },
});

/**
 * Two buyers can race for an item and yet not oversell, while there is stock to spare. This is the run's scenario
 * with just so much less that the first such item is the last one. Until that race the run is the same.
 */
export function atLastItem(
  { scenario, trace, verdict }: Outline,
  goals: SearchRequest["goals"],
): Scenario | undefined {
  const { stock } = scenario.shop;
  if (stock <= 1 || verdict.oversold > 0 || !goals.includes("oversell")) return undefined;
  const stockRead = new Map<string, number>();
  let left = stock;
  for (const fact of trace.facts) {
    if (fact.kind !== "stock") continue;
    if (fact.action === "read") stockRead.set(fact.client, fact.left);
    const read = stockRead.get(fact.client) ?? 0;
    const isStale = fact.action === "sale" && read > left;
    if (isStale && read > 1 && read <= stock) return withStock(scenario, stock - read + 1);
    left = fact.left;
  }
  return undefined;
}
