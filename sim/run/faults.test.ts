import { describe, expect, test } from "vitest";
import { eventsOf, outcome, run, summarise, when } from "../testing/scenarios";

const ALONE = [{ id: "A" }];
const timesOf = (result, kind, test = () => true) =>
  eventsOf(result, kind)
    .filter(test)
    .map(({ atMs }) => atMs);
const reachedAt = (result, client, milestone) =>
  timesOf(result, "milestone", (event) => event.client === client && event.milestone === milestone)[0];
const OVERSOLD = ["lost-lock", "overlap", "oversell"];

describe("triggers", () => {
  test("afterMs counts from the milestone", () => {
    const result = run({ faults: [{ type: "evict", target: "m1", ...when("A", "read", 30) }] });
    expect(timesOf(result, "fault")).toEqual([reachedAt(result, "A", "read") + 30]);
  });

  test("a fault comes before a start in the same millisecond", () => {
    const result = run({ faults: [{ type: "crash", target: "A", atMs: 0 }] });
    expect(eventsOf(result, "start").map(({ client }) => client)).toEqual(["B"]);
  });

  test("a fault whose milestone never comes, or whose target the preset lacks, is unfired", () => {
    const faults = [
      { type: "crash", target: "B", ...when("B", "writing") },
      { type: "crash", target: "m2", atMs: 0 },
      { type: "partition", between: [["A"], ["m4", "sentinel"]], atMs: 0 },
      { type: "partition", between: [["A"], ["m4", "store"]], atMs: 5000 },
    ];
    expect(outcome({ faults }).unfired).toEqual([0, 1, 2]);
  });

  test("the run waits for a fault that is due long after the last buyer", () => {
    expect(outcome({ faults: [{ type: "evict", target: "m1", atMs: 60_000 }] }).unfired).toEqual([]);
    expect(
      outcome({ horizonMs: 5000, faults: [{ type: "evict", target: "m1", atMs: 60_000 }] }).unfired,
    ).toEqual([0]);
  });
});

describe("crash", () => {
  test("takes the client's whole service, those yet to start too, but not an answer already given", () => {
    const clients = ["A", "B", "C"].map((id, at) => ({ id, startMs: at * 500, service: "web" }));
    const faults = [{ type: "crash", target: "B", ...when("B", "acquired") }];
    expect(outcome({ clients, faults }).clients).toEqual({ A: "bought", B: "crashed", C: "crashed" });
  });

  test("does not call back a write that is already on its way", () => {
    const faults = [{ type: "crash", target: "A", ...when("A", "writing", 1) }];
    expect(outcome({ faults })).toMatchObject({ sold: 1, clients: { A: "crashed", B: "sold-out" } });
  });

  test("of the store fails the request, and loses no stock", () => {
    const faults = [{ type: "crash", target: "store", restartMs: 50, ...when("A", "writing") }];
    expect(outcome({ faults })).toMatchObject({
      violations: [],
      sold: 1,
      clients: { A: "error", B: "bought" },
    });
  });

  test("during a pause discards what was waiting, and the pause's end does not disturb the restart", () => {
    const faults = [
      { type: "pause", target: "m1", durationMs: 300, atMs: 0 },
      { type: "crash", target: "m1", restartMs: 400, atMs: 100 },
    ];
    const result = run({ clients: ALONE, faults });
    expect(timesOf(result, "execute")[0]).toBeGreaterThan(500);
    expect(summarise(result).clients).toEqual({ A: "bought" });
  });
});

describe("pause and stall", () => {
  const watched = { lock: { preset: "watchdog" } };

  test("a pause stops every request of the service, a stall only its own", () => {
    const clients = [
      { id: "A", service: "web" },
      { id: "B", startMs: 60, service: "web" },
    ];
    const startOfB = (type) =>
      timesOf(run({ clients, faults: [{ type, target: "A", durationMs: 900, atMs: 50 }] }), "start")[1];
    expect([startOfB("pause"), startOfB("stall")]).toEqual([950, 60]);
  });

  test("overlapping pauses end with the later one", () => {
    const faults = [0, 200].map((atMs) => ({ type: "pause", target: "A", durationMs: 300, atMs }));
    expect(timesOf(run({ clients: ALONE, faults }), "start")).toEqual([500]);
  });

  test("a reply that arrived in time is read before the timeout that came due after it", () => {
    const result = run({
      clients: ALONE,
      faults: [{ type: "pause", target: "A", durationMs: 500, atMs: 1 }],
    });
    expect(eventsOf(result, "receive")[0]).toMatchObject({ atMs: 501, arrivedAtMs: 10, late: false });
    expect(eventsOf(result, "timeout")).toEqual([]);
  });

  test("a stall before the client has the lock has no watchdog to cover it", () => {
    const stallAt = (milestone) => [
      { type: "stall", target: "A", durationMs: 1050, ...when("A", milestone) },
    ];
    expect(outcome({ ...watched, faults: stallAt("acquired") }).violations).toEqual([]);
    expect(outcome({ ...watched, faults: stallAt("granted") }).violations).toContain("lost-lock");
  });

  test("a pause longer than the quiet period does not end the run", () => {
    const faults = [{ type: "pause", target: "A", durationMs: 60_000, ...when("A", "read") }];
    expect(outcome({ faults })).toMatchObject({ violations: OVERSOLD, doubt: null });
  });

  test("a key runs out on a paused master", () => {
    const faults = [{ type: "pause", target: "m1", durationMs: 3000, ...when("A", "acquired") }];
    const { verdict } = run({ ...watched, clients: ALONE, shop: { workMs: 2000 }, faults });
    expect(verdict.violations).toMatchObject([{ kind: "lost-lock", reason: "expired", atMs: 1006 }]);
  });
});

describe("throw", () => {
  test.each([
    ["granted", 0, "acquired"],
    ["read", 0, "read"],
    ["writing", 0, "writing"],
    ["written", 1, "written"],
  ])("armed at %s sells %i, and strikes after %s", (milestone, sold, strikesAt) => {
    const result = run({ clients: ALONE, faults: [{ type: "throw", target: "A", ...when("A", milestone) }] });
    expect(summarise(result)).toMatchObject({ sold, clients: { A: "error" }, doubt: null });
    expect(timesOf(result, "throw")).toEqual([reachedAt(result, "A", strikesAt)]);
  });

  test("comes too late once the release has begun", () => {
    expect(outcome({ faults: [{ type: "throw", target: "A", ...when("A", "deleting") }] }).clients.A).toBe(
      "bought",
    );
  });

  test("cannot keep a synchronized block from releasing", () => {
    const clients = [
      { id: "A", service: "web" },
      { id: "B", service: "web" },
    ];
    const faults = [{ type: "throw", target: "A", ...when("A", "read") }];
    const result = run({ clients, faults, lock: { preset: "synchronized", finally: false } });
    expect(summarise(result).clients).toEqual({ A: "error", B: "bought" });
    expect(result.ignored).toEqual(["lock.finally"]);
  });
});

describe("the network", () => {
  test("a timeout does not cancel a command", () => {
    const faults = [{ type: "delay", from: "A", to: "store", byMs: 2000, ...when("A", "writing") }];
    expect(outcome({ faults })).toMatchObject({
      violations: ["oversell"],
      sold: 2,
      clients: { A: "error", B: "bought" },
    });
  });

  test("the run waits for a message that is delayed past the quiet period", () => {
    const faults = [{ type: "delay", from: "A", to: "store", byMs: 50_000, ...when("A", "writing") }];
    expect(outcome({ faults }).sold).toBe(2);
  });

  test("later messages wait behind a delayed one", () => {
    const result = run({
      clients: ALONE,
      faults: [{ type: "delay", from: "A", to: "m1", byMs: 400, atMs: 0 }],
    });
    expect(timesOf(result, "execute").slice(0, 2)).toEqual([405, 405]);
  });

  test("a link delivers in order whatever the jitter", () => {
    const result = run({
      clients: { count: 30, services: 1 },
      network: { jitterMs: 40 },
      lock: { maxTries: 2 },
    });
    const calls = eventsOf(result, "execute")
      .filter(({ call }) => result.trace.at(call).server === "m1")
      .map(({ call }) => call);
    expect(calls).toEqual(calls.toSorted((a, b) => a - b));
  });

  test("a lost grant leaves a key that its owner then waits for", () => {
    const faults = [{ type: "drop", from: "m1", to: "A", ...when("A", "granted") }];
    const stuck = run({ faults, lock: { preset: "setnx" } });
    expect(stuck.verdict.violations).toMatchObject([{ kind: "deadlock", holder: "waiting", clients: ["A"] }]);
    expect(outcome({ faults })).toMatchObject({ violations: [], sold: 1, doubt: null });
  });

  test("a holder that is cut off for good before it hears of its grant is waiting too", () => {
    const faults = [{ type: "partition", between: [["A"], ["m1"]], ...when("A", "granted") }];
    expect(outcome({ faults, lock: { preset: "setnx" } }).violations).toEqual(["deadlock"]);
  });

  test("a lost release does not change the buyer's answer", () => {
    const faults = [{ type: "drop", from: "A", to: "m1", ...when("A", "deleting") }];
    expect(outcome({ faults })).toMatchObject({ violations: [], clients: { A: "bought", B: "sold-out" } });
    expect(outcome({ faults, lock: { preset: "setnx" } })).toMatchObject({
      violations: ["deadlock"],
      clients: { A: "bought" },
    });
  });

  test("a watchdog survives one lost renewal, but not a partition as long as the TTL", () => {
    const slow = { lock: { preset: "watchdog" }, shop: { workMs: 3000 } };
    const drop = { type: "drop", from: "A", to: "m1", ...when("A", "read") };
    const split = { type: "partition", between: [["A"], ["m1"]], durationMs: 1200, ...when("A", "read") };
    expect(outcome({ ...slow, faults: [drop] }).violations).toEqual([]);
    expect(outcome({ ...slow, faults: [split] }).violations).toEqual(OVERSOLD);
  });
});

describe("a server's clock and memory", () => {
  const lossOf = (fault) =>
    run({ shop: { workMs: 500 }, faults: [{ target: "m1", ...fault, ...when("A", "read") }] }).verdict
      .violations[0];

  test("a jump past the deadline frees the key at once, and a shorter one brings the deadline nearer", () => {
    expect(lossOf({ type: "clock-jump", byMs: 2000 })).toMatchObject({ reason: "expired", atMs: 20 });
    expect(lossOf({ type: "clock-jump", byMs: 700 })).toMatchObject({ reason: "expired", atMs: 306 });
  });

  test("a jump back lengthens the lease", () => {
    const faults = [{ type: "clock-jump", target: "m1", byMs: -2000, ...when("A", "read") }];
    expect(outcome({ shop: { workMs: 2500 }, faults }).violations).toEqual([]);
  });

  test.each([
    [-100_000, { violations: ["deadlock"], doubt: null }],
    [-15_000, { violations: ["deadlock"], doubt: null }],
    [-10_500, { violations: [], doubt: "stuck" }],
  ])("a dead holder's key behind a clock set back by %i ms gives %j", (byMs, expected) => {
    const faults = [
      { type: "clock-jump", target: "m1", byMs, ...when("A", "read") },
      { type: "crash", target: "A", ...when("A", "read") },
    ];
    expect(outcome({ faults })).toMatchObject(expected);
  });

  test("an eviction is named as the reason", () => {
    expect(lossOf({ type: "evict" })).toMatchObject({ kind: "lost-lock", reason: "evicted", atMs: 20 });
  });

  test("ZooKeeper has neither a wall clock nor eviction", () => {
    const faults = [
      { type: "clock-jump", target: "m1", byMs: 9000, ...when("A", "read") },
      { type: "evict", target: "m1", ...when("A", "read") },
    ];
    expect(outcome({ lock: { preset: "zookeeper" }, faults })).toMatchObject({
      violations: [],
      unfired: [1],
    });
  });
});

test("a link that two partitions cut is back only when both have healed", () => {
  const cut = (between, durationMs) => ({ type: "partition", between, durationMs, atMs: 0 });
  const faults = [cut([["A"], ["m1"]], 300), cut([["m1"], ["A", "B"]], 900), cut([["A", "m1"], ["B"]], 5000)];
  const [entered] = eventsOf(run({ clients: [{ id: "A" }, { id: "B", startMs: 9000 }], faults }), "enter");
  expect(entered.atMs).toBeGreaterThan(900);
  expect(entered.atMs).toBeLessThan(1300);
});
