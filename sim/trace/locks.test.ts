import { expect, test } from "vitest";
import { listedTrace } from "./listed";
import { locksAt } from "./locks";

const change = (key, server, owner, how = "set") => ({
  kind: "lock",
  key,
  server,
  change: how,
  lock: owner && { owners: [owner] },
});

const traceOf = (...events) =>
  listedTrace(
    { cast: { masters: ["m1"] } },
    events.map((event, index) => ({ ...event, index })),
  );

test("each key has its own holder, at any event", () => {
  const trace = traceOf(change("a", "m1", "A"), change("b", "m1", "B"), change("a", "m1", null, "expired"));
  const holdersAt = (event) =>
    ["a", "b"].map((key) => ["A", "B"].filter((client) => locksAt(trace, event).of(key).isHeldBy(client)));
  expect([0, 1, 2].map(holdersAt)).toEqual([
    [["A"], []],
    [["A"], ["B"]],
    [[], ["B"]],
  ]);
});

test("a client's lock is the last that it took, whatever a replica hears late", () => {
  const trace = traceOf(change("a", "m1", "A"), change("b", "m1", "A"), change("a", "r1", "A", "replicated"));
  const locks = locksAt(trace, 2);
  expect(locks.lockOf("A")).toBe(locks.of("b"));
  expect(locks.lockOf("newcomer")).toBe(locks.of("a"));
});

test("a server holds a lock while it has any key, and an earlier answer stays as it was", () => {
  const locks = locksAt(traceOf(change("a", "m1", "A"), change("b", "m1", "B"), change("b", "m1", null)), 2);
  const held = locks.heldByServer();
  locks.apply(change("a", "m1", null));
  expect([...held]).toEqual([["m1", { owners: ["A"] }]]);
  expect(locks.heldByServer().size).toBe(0);
});
