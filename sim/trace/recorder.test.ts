import { expect, test } from "vitest";
import { run } from "../testing/scenarios";

test("any one event reads the same as in the whole trace, across chunks", () => {
  const { trace } = run({ clients: { count: 120 }, shop: { stock: 120, workMs: 20 } });
  expect(trace.eventCount - trace.facts.length).toBeGreaterThan(10_000);
  const events = [...trace];
  expect(events.map(({ index }) => index)).toEqual([...Array(trace.eventCount).keys()]);
  expect(events.map((_, index) => trace.at(index))).toEqual(events);
  expect([trace.at(-1), trace.at(trace.eventCount)]).toEqual([undefined, undefined]);
});
