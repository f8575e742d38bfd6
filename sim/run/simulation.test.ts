import { describe, expect, test } from "vitest";
import { eventsOf, outcome, run, scenario, summarise, when } from "../testing/scenarios";
import { traceHash } from "../trace/hash";
import { simulate } from ".";

describe("the end of a run", () => {
  test("a run that spins without time passing stops at the budget, and is inconclusive", () => {
    const spinning = scenario({ network: { latencyMs: 0 }, lock: { retryMs: 0 } });
    const { trace, verdict } = simulate(spinning, { eventBudget: 20_000 });
    expect(verdict).toMatchObject({ doubt: "budget", violations: [] });
    expect(trace.eventCount).toBeLessThan(20_020);
  });

  test("a horizon that cuts a request short is inconclusive", () => {
    expect(outcome({ horizonMs: 100 })).toMatchObject({
      violations: [],
      doubt: "stuck",
      clients: { A: "stuck" },
    });
  });

  test("a horizon between the grant and its reply is no deadlock", () => {
    expect(outcome({ horizonMs: 7, lock: { preset: "setnx" } })).toMatchObject({
      violations: [],
      doubt: "stuck",
    });
  });

  test("a dead holder's key that has yet to expire leaves the run inconclusive", () => {
    const faults = [{ type: "crash", target: "A", ...when("A", "read") }];
    expect(outcome({ clients: [{ id: "A" }], faults, horizonMs: 500 })).toMatchObject({
      violations: [],
      doubt: "lock-taken",
    });
  });

  test.each([
    [100, 10_005],
    [5000, 50_005],
  ])("with a TTL of %i ms, a deadlock is given until %i ms", (ttlMs, endMs) => {
    const faults = [{ type: "crash", target: "A", ...when("A", "granted") }];
    const clients = [{ id: "A" }, { id: "B" }];
    const result = run({ clients, faults, lock: { preset: "setnx-expire", ttlMs } });
    expect(eventsOf(result, "end")).toMatchObject([{ why: "settled", atMs: endMs }]);
  });

  test("a lock that can never be confirmed ends stuck, not in an endless run", () => {
    expect(outcome({ lock: { preset: "setnx", waitReplicas: 1 } })).toMatchObject({
      violations: [],
      doubt: "stuck",
    });
  });

  test("a long run reports its progress", () => {
    const reports = [];
    const crowd = scenario({ clients: { count: 400 }, shop: { stock: 400, workMs: 20 } });
    const { trace } = simulate(crowd, { onProgress: (events) => reports.push(events) });
    expect(reports.length).toBeGreaterThan(0);
    expect(reports.at(-1)).toBeLessThan(trace.eventCount);
    expect([...trace]).toHaveLength(trace.eventCount);
  });
});

describe("random draws", () => {
  const workTimes = (fields) => {
    const result = run({
      shop: { stock: 5, workMs: { minMs: 10, maxMs: 500 } },
      clients: { count: 5 },
      ...fields,
    });
    const at = (id, name) =>
      eventsOf(result, "milestone").find((e) => e.client === id && e.milestone === name).atMs;
    return result.trace.cast.clients.map(({ id }) => at(id, "writing") - at(id, "read"));
  };

  test("changing the lock or adding a fault leaves the workload as it was", () => {
    const faults = [{ type: "drop", from: "c1", to: "m1", atMs: 0 }];
    expect(workTimes({ lock: { preset: "redlock" }, faults })).toEqual(workTimes({}));
    expect(workTimes({ seed: 2 })).not.toEqual(workTimes({}));
    expect(workTimes({}).every((ms) => ms >= 10 && ms <= 500)).toBe(true);
  });

  test("a poller waits between one and two times retryMs", () => {
    const result = run({ shop: { workMs: 900 }, lock: { retryMs: 3 } });
    const tries = eventsOf(result, "send").filter(
      ({ client, purpose }) => client === "B" && purpose === "take",
    );
    const waits = new Set(tries.slice(1).map(({ atMs }, at) => atMs - tries[at].atMs - 10));
    expect([...waits].sort()).toEqual([3, 4, 5, 6]);
  });

  test("the hash tells runs apart", () => {
    const hashes = [1, 2, 3, 2 ** 32 + 1].map((seed) =>
      traceHash(run({ seed, shop: { workMs: 900 } }).trace),
    );
    expect(new Set(hashes).size).toBe(4);
  });
});

test("a crowd is evenly spaced and dealt round robin", () => {
  const result = run({ clients: { count: 4, services: 2, overMs: 100 } });
  expect(result.trace.cast.clients.map(({ service }) => service)).toEqual(["s1", "s2", "s1", "s2"]);
  expect(eventsOf(result, "start").map(({ atMs }) => atMs)).toEqual([0, 25, 50, 75]);
});

test("a client's own work time replaces the shop's", () => {
  const clients = [
    { id: "A", workMs: 1500 },
    { id: "B", startMs: 60 },
  ];
  expect(summarise(run({ clients })).oversold).toBe(1);
});
