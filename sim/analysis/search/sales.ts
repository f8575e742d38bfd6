import { LIMITS } from "../../scenario/limits";
import type { ViolationKind } from "../../scenario/names";
import { isSameRun } from "../../scenario/revise";
import { type RosterEntry, rosterOf } from "../../scenario/roster";
import type { Scenario } from "../../scenario/schema";
import { firstBuyers, withFirstBuyers } from "./buyers";
import { withStock } from "./last-item";
import { withLaterRequest } from "./later-request";
import { SEARCH_LIMITS, type SearchRequest } from "./request";

const NEEDS_RIVAL: Readonly<Record<ViolationKind, boolean>> = {
  oversell: true,
  overlap: true,
  "wrong-release": true,
  "lost-lock": false,
  deadlock: false,
};

const distinct = (sales: readonly Scenario[]): Scenario[] =>
  sales.filter((sale, at) => sales.findIndex((other) => isSameRun(sale, other)) === at);

/** The first buyer and a later request, unless the second buyer is such a rival already. */
function contest(file: Scenario): Scenario[] {
  const [first, second] = firstBuyers(file, 2) as [RosterEntry, RosterEntry?];
  const workMs = typeof first.workMs === "number" ? first.workMs : first.workMs.minMs;
  const roundTripMs = 2 * file.network.latencyMs;
  const hasOneProcess = rosterOf(file).every(({ service }) => service === first.service);
  const isRival =
    second !== undefined &&
    second.startMs <= first.startMs + roundTripMs + workMs &&
    (hasOneProcess || second.service !== first.service);
  const startMs = Math.min(LIMITS.timeMs, first.startMs + roundTripMs);
  return isRival ? [] : [withLaterRequest(file, withFirstBuyers(file, 1), { startMs, holder: first.id })];
}

/**
 * The sales that a search adds faults to, in order. The smallest come first, since their runs are the quickest:
 * a lock that is never let go has every other buyer polling to the end.
 */
export function salesFor({ scenario: file, goals }: SearchRequest): Scenario[] {
  const atLastItem = (sale: Scenario): Scenario => withStock(sale, Math.min(1, sale.shop.stock));
  const counts = goals.some((goal) => !NEEDS_RIVAL[goal]) ? [1, 2] : [2];
  return distinct([
    ...counts.map((count) => atLastItem(withFirstBuyers(file, count))),
    withFirstBuyers(file, SEARCH_LIMITS.crowd),
    ...contest(file).map(atLastItem),
  ]);
}

/** The file as it is comes before them all when there is no fault to add, so that its own failure is the one told. */
export const plainSalesFor = (request: SearchRequest): Scenario[] =>
  distinct([request.scenario, ...salesFor(request)]);
