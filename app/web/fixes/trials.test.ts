import { expect, test } from "vitest";
import { describeCosts } from "../../words/fixes";
import { tryEach } from "./trials";

const baseline = { worstWaitMs: 10, medianWaitMs: 10, commands: 8, turnedAway: 0, sold: 2 };

test("reports after each change, and goes on past one that cannot be run", async () => {
  const remote = {
    changes: async () => ({ changes: ["a", "b", "c"], costs: baseline }),
    attempt: async (change) =>
      change === "b" ? Promise.reject(new Error("limit")) : { change, result: "fixes" },
  };
  const reports = [];
  await tryEach(remote, {}, ({ done }) => reports.push(done.map(({ result }) => result).join()));
  expect(reports).toEqual(["", "fixes", "fixes,stopped", "fixes,stopped,fixes"]);
});

test("a cost is named only if it moves", () => {
  expect(
    describeCosts(baseline, { ...baseline, worstWaitMs: 3000, medianWaitMs: null, turnedAway: 1 }),
  ).toEqual(["longest wait 10 ms → 3 s", "median wait 10 ms → none", "turned away 0 → 1"]);
  expect(describeCosts(baseline, baseline)).toEqual(["Waits, commands and sales are as before."]);
});
