import fc from "fast-check";
import { expect, test } from "vitest";
import { explain } from "../../../story/why/explain";
import { anyClients, holds } from "../../../testing/random-scenarios";
import { eventsOf, run, summarise } from "../../../testing/scenarios";

const SESSION_MS = 4000;
const outage = (faults, failoverMs, fields) =>
  run({
    lock: { preset: "zookeeper", ttlMs: SESSION_MS },
    redis: { failoverMs },
    shop: { workMs: 45_000 },
    faults: faults.map((fault) => ({ ...fault, atMs: 1000 })),
    ...fields,
  });
const crash = (target, restartMs) => ({ type: "crash", target, restartMs });

const OUTAGES = [
  ["an election", (ms) => outage([crash("m1")], ms), 1],
  ["a frozen leader", (ms) => outage([{ type: "pause", target: "m1", durationMs: ms }], 60_000), 1],
  ["a lost majority", (ms) => outage([crash("m2", ms), crash("m3", ms)], 300), 2],
];

test.each(OUTAGES)("%s that is shorter than the session costs nothing", (_, lasting) => {
  const result = lasting(3000);
  expect(eventsOf(result, "session-ended")).toEqual([]);
  expect(summarise(result)).toMatchObject({ violations: [], doubt: null, sold: 1 });
});

test.each(OUTAGES)(
  "%s that outlasts the session loses the lock, and the chain says how",
  (_, lasting, faults) => {
    const result = lasting(10_000);
    expect(eventsOf(result, "session-ended").map(({ service }) => service)).toEqual(["A", "B"]);
    const [lost, overlap] = result.verdict.violations;
    // The node outlives the outage by a session timeout.
    expect(lost).toMatchObject({ kind: "lost-lock", clients: ["A"], atMs: 11_000 + SESSION_MS + 1 });
    expect(overlap).toMatchObject({ kind: "overlap", clients: ["A", "B"] });
    expect(explain(result, lost).map(({ kind }) => kind)).toEqual([
      ...Array(faults).fill("fault"),
      "no-connection",
      "session-ended",
      "node-times-out",
    ]);
  },
);

test("a holder that is done before its old session expires loses nothing", () => {
  const result = outage([crash("m1")], 10_000, { shop: { workMs: 12_000 } });
  expect(summarise(result)).toMatchObject({ violations: [], clients: { A: "bought", B: "sold-out" } });
});

test("fencing refuses the write of a holder whose session was ended", () => {
  const lock = { preset: "zookeeper", ttlMs: SESSION_MS, fencing: "read-write" };
  expect(summarise(outage([crash("m1")], 10_000, { lock }))).toMatchObject({
    sold: 1,
    clients: { A: "fenced" },
  });
});

test("after any election, every buyer gets its answer", () => {
  const sale = fc.record({
    clients: anyClients,
    shop: fc.record({ stock: fc.constant(4), workMs: fc.nat(5000) }),
    redis: fc.record({ failoverMs: fc.nat(4000) }),
    network: fc.record({ jitterMs: fc.nat(20) }),
    faults: fc.nat(3000).map((atMs) => [{ ...crash("m1"), atMs }]),
  });
  holds(
    sale,
    (fields) => {
      const { verdict } = run({ ...fields, lock: { preset: "zookeeper" } });
      expect([...new Set(verdict.clients.values())]).toEqual(["bought"]);
      expect(verdict.doubt).toBe(null);
    },
    200,
  );
});
