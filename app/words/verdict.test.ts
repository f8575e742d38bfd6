import { expect, test } from "vitest";
import { run } from "../../sim/testing/scenarios";
import { plain } from "./phrase";
import { describeMismatch, describeViolation, headline } from "./verdict";

const clean = run().verdict;

test.each([
  [{}, "No violation in this run"],
  [{ doubt: "budget" }, "Inconclusive: the run used up its event budget before it ended"],
  [{ sold: 2, oversold: 1 }, "2 orders for 1 item"],
  [{ sold: 5, left: -2, oversold: 2 }, "5 orders for 3 items"],
  [{ sold: 2, left: 9, oversold: 1 }, "2 orders, but the stock fell by only 1"],
  [
    { violations: [{ kind: "lost-lock" }, { kind: "overlap" }], doubt: "stuck" },
    "Two clients were inside at once",
  ],
])("the headline of %j is %s", (fields, words) => {
  expect(headline({ ...clean, ...fields })).toBe(words);
});

test.each([
  [
    { kind: "lost-lock", reason: "evicted", clients: ["A"] },
    "A believes that it holds the lock, but Redis has evicted the key.",
  ],
  [
    { kind: "wrong-release", server: "m1", clients: ["A", "B", "C"] },
    "A removes a lock on m1 that was set by B and C.",
  ],
  [
    { kind: "deadlock", holder: "crashed", keptAlive: false, clients: ["A"] },
    "A has crashed, and its lock never expires.",
  ],
])("%j is told with its cause", (violation, words) => {
  expect(plain(describeViolation(violation))).toBe(words);
});

test("a mismatch gives both sides, even when one is empty", () => {
  expect(
    plain(describeMismatch({ field: "violations", expected: [], actual: ["overlap", "oversell"] })),
  ).toBe("violations: expected none, but got overlap and oversell.");
});
