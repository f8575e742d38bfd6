import { expect, test } from "vitest";
import { eventsOf, outcome, run, when } from "../testing/scenarios";

const TOKEN = "3f2b8c1e-94d7-4a60-b5e3-7c01d9a2f648:1";
const withTokens = (a, b) => [
  { id: "A", token: a },
  { id: "B", startMs: 60, token: b },
];

test.each(["token-lua", "redisson", "fair", "redlock", "zookeeper"])(
  "%s stores a client's own token",
  (preset) => {
    const sale = run({ clients: withTokens(TOKEN, `${TOKEN}2`), shop: { stock: 2 }, lock: { preset } });
    expect(eventsOf(sale, "lock")[0].lock.value).toContain(TOKEN);
    expect(sale.verdict).toMatchObject({ violations: [], sold: 2, doubt: null });
  },
);

test.each([
  [`${TOKEN}2`, false],
  [TOKEN, true],
])("a late release beside the token %s is wrong: %s", (other, isWrong) => {
  const { violations } = outcome({
    clients: withTokens(TOKEN, other),
    shop: { stock: 2, workMs: 500 },
    faults: [{ type: "stall", target: "A", durationMs: 800, ...when("A", "deleting") }],
  });
  expect(violations.includes("wrong-release")).toBe(isWrong);
});
