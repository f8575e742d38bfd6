import { expect, test } from "vitest";
import { eventsOf, run, summarise, when } from "../../testing/scenarios";

const zookeeper = (fields) =>
  run({ shop: { workMs: 2000 }, ...fields, lock: { preset: "zookeeper", ...fields.lock } });
const CLEAN = { violations: [], doubt: null, sold: 1 };
const THREE = ["A", "B", "C"].map((id, at) => ({ id, startMs: at * 60 }));
const ENSEMBLE = ["m1", "m2", "m3"];

test.each([
  ["crashes", { type: "crash", target: "m1" }],
  ["pauses", { type: "pause", target: "m1", durationMs: 5000 }],
  ["is cut off from its followers", { type: "partition", between: [["m1"], ["m2", "m3"]] }],
])("when the leader %s, its successor has the nodes and the sessions", (_, fault) => {
  const result = zookeeper({ faults: [{ ...fault, ...when("A", "acquired") }] });
  expect(eventsOf(result, "failover")).toMatchObject([{ from: "m1", to: "m2" }]);
  expect(summarise(result)).toMatchObject({ ...CLEAN, clients: { A: "bought", B: "sold-out" } });
});

test("a new leader starts every session's time afresh", () => {
  const result = zookeeper({
    redis: { failoverMs: 900 },
    faults: [{ type: "crash", target: "m1", atMs: 300 }],
  });
  expect(summarise(result)).toMatchObject(CLEAN);
});

test("without a majority nobody gets the lock", () => {
  const faults = ["m2", "m3"].map((target) => ({ type: "crash", target, atMs: 0 }));
  expect(summarise(zookeeper({ faults }))).toMatchObject({ violations: [], doubt: "stuck", order: [] });
});

test("a dead holder's node that stays for want of a majority is no deadlock", () => {
  const faults = ["A", "m2", "m3"].map((target) => ({ type: "crash", target, ...when("A", "read") }));
  expect(summarise(zookeeper({ faults }))).toMatchObject({ violations: [], doubt: "stuck" });
});

test("a holder cut off from one server moves to another, and from all of them loses its session", () => {
  const cutFrom = (servers) =>
    summarise(
      zookeeper({ faults: [{ type: "partition", between: [["A"], servers], ...when("A", "read") }] }),
    );
  expect(cutFrom(["m1"])).toMatchObject(CLEAN);
  expect(cutFrom(ENSEMBLE).violations).toEqual(["lost-lock", "overlap", "oversell"]);
});

test("a release wakes one waiter", () => {
  const result = zookeeper({ clients: THREE, shop: { stock: 3 } });
  expect(eventsOf(result, "notify").map(({ service }) => service)).toEqual(["B", "C"]);
});

test("a waiter whose predecessor dies lists again, and does not take that for its turn", () => {
  const result = zookeeper({ clients: THREE, faults: [{ type: "crash", target: "B", atMs: 200 }] });
  expect(summarise(result)).toMatchObject({ ...CLEAN, order: ["A", "C"] });
  expect(eventsOf(result, "setback").filter(({ client }) => client === "C")).toHaveLength(2);
});

test("a waiter whose session expired queues again, at the back", () => {
  const result = zookeeper({
    clients: THREE,
    faults: [{ type: "pause", target: "B", durationMs: 1500, atMs: 200 }],
  });
  expect(summarise(result)).toMatchObject({ ...CLEAN, order: ["A", "C", "B"] });
});

test("a create whose reply was lost is found, not repeated", () => {
  const result = zookeeper({
    clients: [{ id: "A" }],
    faults: [{ type: "drop", from: "m1", to: "A", atMs: 0 }],
  });
  expect(summarise(result)).toMatchObject(CLEAN);
  expect(eventsOf(result, "send").filter(({ purpose }) => purpose === "enqueue")).toHaveLength(1);
});

test("a lost notification is made up for at the next heartbeat", () => {
  const result = zookeeper({ faults: [{ type: "drop", from: "m1", to: "B", ...when("A", "deleting") }] });
  expect(eventsOf(result, "notify")).toEqual([]);
  expect(summarise(result)).toMatchObject({ ...CLEAN, order: ["A", "B"] });
});

test("a delete that times out is retried in the background", () => {
  const result = zookeeper({ faults: [{ type: "drop", from: "A", to: "m1", ...when("A", "deleting") }] });
  expect(summarise(result)).toMatchObject({ ...CLEAN, clients: { A: "bought", B: "sold-out" } });
  expect(eventsOf(result, "lock").find(({ lock }) => lock === null)).toMatchObject({
    change: "deleted",
    by: "A",
  });
});

test("a buyer that gives up leaves the queue", () => {
  const result = zookeeper({ clients: THREE, lock: { maxWaitMs: 500 } });
  expect(summarise(result)).toMatchObject({ ...CLEAN, clients: { B: "busy", C: "busy" } });
  expect(eventsOf(result, "queue").at(-1).length).toBe(0);
});
