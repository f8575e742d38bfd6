import { extent, groups } from "d3-array";
import { rosterOf } from "../../scenario/roster";
import type { Scenario } from "../../scenario/schema";
import { workTimeOf } from "../../scenario/workload";
import type { Note } from "./code";

/** More names than this would not fit beside a line of code. */
const MOST_NAMED = 3;

/** How long the work takes: one time, or each client's, or else the shortest and the longest. */
export function workNote(scenario: Pick<Scenario, "clients" | "shop" | "workload">): Note {
  const listed = Array.isArray(scenario.clients) ? rosterOf(scenario) : [];
  const times = listed.length > 0 ? listed.map(({ workMs }) => workMs) : [workTimeOf(scenario)];
  const [amount, most] = extent(
    times.flatMap((time) => (typeof time === "number" ? time : [time.minMs, time.maxMs])),
  );
  if (amount === most) return { kind: "work", amount };
  if (times.length > MOST_NAMED || times.some((time) => typeof time !== "number"))
    return { kind: "workRange", amount, most };
  const shares = groups(listed, ({ workMs }) => workMs as number).map(([workMs, alike]) => ({
    clients: alike.map(({ id }) => id),
    amount: workMs,
  }));
  return { kind: "work", shares };
}
