import { describe, expect, test } from "vitest";
import { eventsOf, outcome, run, summarise, when } from "../../../testing/scenarios";

const ALONE = [{ id: "A" }];
const sent = (result, wanted) => eventsOf(result, "send").filter(({ purpose }) => purpose === wanted);
const awaited = (result) => sent(result, "confirm").map(({ client, command }) => [client, command[1]]);
const cutOff = (...replicas) => ({ type: "partition", between: [["m1"], replicas], atMs: 0 });
const FAILOVER = {
  shop: { workMs: 800 },
  redis: { replicas: 1 },
  faults: [{ type: "crash", target: "m1", ...when("A", "acquired") }],
};

describe.each(["redisson", "fair"])("%s", (preset) => {
  const alone = ({ lock, ...fields }) => run({ clients: ALONE, ...fields, lock: { preset, ...lock } });

  test("keeps its lock through a failover, unless it is old or told not to WAIT", () => {
    const oversold = (lock) => outcome({ ...FAILOVER, lock: { preset, ...lock } }).oversold;
    expect([{}, { redissonVersion: "3.6.5" }, { waitReplicas: 0 }].map(oversold)).toEqual([0, 1, 1]);
  });

  test("sends no WAIT to a master without replicas, as one that was promoted may be", () => {
    expect(awaited(alone({}))).toEqual([]);
    const result = run({ ...FAILOVER, lock: { preset } });
    expect(awaited(result)).toEqual([["A", "1"]]);
    expect(summarise(result).clients).toEqual({ A: "bought", B: "sold-out" });
  });

  test("waits for every connected replica, and makes do with one", () => {
    const result = alone({ redis: { replicas: 2 }, faults: [cutOff("m1r2")] });
    expect(awaited(result)).toEqual([["A", "2"]]);
    expect(summarise(result).clients.A).toBe("bought");
  });

  test("does not wait for a replica that is dead", () => {
    const faults = [{ type: "crash", target: "m1r1", atMs: 0 }];
    expect(awaited(alone({ redis: { replicas: 2 }, faults }))).toEqual([["A", "1"]]);
  });

  test("unlocks each time that no replica answers, and throws after four retries", () => {
    const result = alone({ redis: { replicas: 1 }, faults: [cutOff("m1r1")] });
    expect(sent(result, "take")).toHaveLength(5);
    expect(eventsOf(result, "lock").filter(({ change }) => change === "deleted")).toHaveLength(5);
    expect(summarise(result)).toMatchObject({ violations: [], clients: { A: "error" } });
  });

  test("gets nothing from a master that was cut off, until that has stopped counting its replica", () => {
    const resultAt = (startMs) =>
      outcome({
        lock: { preset },
        clients: [{ id: "A", startMs }],
        redis: { replicas: 1 },
        faults: [
          {
            type: "partition",
            between: [
              ["A", "m1"],
              ["m1r1", "sentinel"],
            ],
            atMs: 0,
          },
        ],
      }).clients.A;
    expect([resultAt(1000), resultAt(61_000)]).toEqual(["error", "bought"]);
  });

  test.each([
    [{}, 5],
    [{ redissonVersion: "3.6.5" }, 4],
    [{ retryOnError: 9 }, 10],
    [{ retryOnError: false }, 1],
  ])("with %j, asks a dead master %i times", (lock, tries) => {
    const result = alone({ lock, faults: [{ type: "crash", target: "m1", atMs: 0 }] });
    expect(sent(result, "take")).toHaveLength(tries);
    expect(summarise(result).clients.A).toBe("error");
  });

  test("counts only the failures since its last answer", () => {
    const faults = [0, 2000, 4000].map((atMs) => ({ type: "drop", from: "B", to: "m1", atMs }));
    const result = run({ lock: { preset, retryOnError: 1 }, shop: { workMs: 6000 }, faults });
    expect(eventsOf(result, "timeout")).toHaveLength(3);
    expect(summarise(result).clients.B).toBe("sold-out");
  });
});

test.each([
  [{}, 300_000],
  [{ maxWaitMs: 20_000 }, 20_000],
  [{ redissonVersion: "3.6.5" }, 5000],
  [{ waiterGraceMs: 2000 }, 2000],
])("with %j, a dead waiter keeps its place for %i ms after it was due back", (lock, graceMs) => {
  const result = run({
    lock: { preset: "fair", ...lock },
    clients: [
      { id: "A", workMs: 300 },
      { id: "B", startMs: 60 },
      { id: "C", startMs: 2000 },
    ],
    horizonMs: 400_000,
    faults: [{ type: "crash", target: "B", atMs: 100 }],
  });
  expect(eventsOf(result, "enter")[1]).toMatchObject({
    client: "C",
    atMs: expect.closeTo(graceMs + 1020, -2),
  });
});

test.each([
  [{ waitReplicas: "connected" }, ["lock.waitReplicas"]],
  [{ retryOnError: 2 }, ["lock.retryOnError"]],
  [{ preset: "redisson", redissonVersion: "3.6.5", waitReplicas: "connected" }, ["lock.waitReplicas"]],
  [{ preset: "zookeeper", waitReplicas: 0, retryOnError: true }, []],
])("under %j, the options ignored are %j", (lock, ignored) => {
  expect(run({ lock }).ignored).toEqual(ignored);
});
