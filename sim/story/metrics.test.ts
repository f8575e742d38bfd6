import { expect, test } from "vitest";
import { run, when } from "../testing/scenarios";
import { metricsOf } from "./metrics";

const FIVE = [..."ABCDE"].map((id, at) => ({ id, startMs: at * 60 }));

test("a lone buyer waits one round trip and sends four commands", () => {
  expect(metricsOf(run({ clients: [{ id: "A" }] }))).toEqual({
    turnedAway: 0,
    medianWaitMs: 10,
    worstWaitMs: 10,
    outOfOrder: 0,
    commands: 4,
  });
});

test("a buyer that gives up counts as turned away, with the time that it waited", () => {
  const metrics = metricsOf(run({ shop: { workMs: 900 }, lock: { preset: "fair", maxWaitMs: 300 } }));
  expect(metrics).toMatchObject({ turnedAway: 1, worstWaitMs: 310, medianWaitMs: 160 });
});

test("a stuck buyer waits until the end, and a crashed one does not count", () => {
  const faults = [{ type: "crash", target: "A", ...when("A", "granted") }];
  const metrics = metricsOf(run({ faults, horizonMs: 5000, lock: { preset: "setnx" } }));
  expect(metrics).toMatchObject({ medianWaitMs: 4940, worstWaitMs: 4940 });
});

test("those who get in ahead of an earlier arrival are out of order", () => {
  const faults = [{ type: "stall", target: "B", durationMs: 5000, atMs: 61 }];
  const spaced = FIVE.map((client) => ({ ...client, workMs: client.id === "A" ? 100 : 1 }));
  expect(
    metricsOf(run({ clients: FIVE, shop: { stock: 5, workMs: 400 }, lock: { preset: "fair" } })).outOfOrder,
  ).toBe(0);
  expect(metricsOf(run({ clients: spaced.toSpliced(2, 1), shop: { stock: 5 }, faults })).outOfOrder).toBe(2);
});
