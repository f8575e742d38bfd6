import { afterEach, expect, test, vi } from "vitest";
import { search as searchWith } from "../../sim/search/break/search";
import { SEARCH_SETTINGS, searchRequest } from "../../sim/search/break/settings";
import { scenario } from "../../sim/testing/scenarios";
import { search } from ".";
import { takingTurns } from "./taking-turns";

const race = scenario({ clients: [{ id: "A" }, { id: "B" }] });
const crowd = scenario({ clients: { count: 1000 }, shop: { stock: 500 }, lock: { preset: "none" } });
/** It finds nothing, and all its schedules with a fault are one job. */
const fruitless = () => search(race, { lock: "redlock", goal: "deadlock", maxFaults: 1, maxSchedules: 300 });

async function turnsDuring(work) {
  let turns = 0;
  let next = setImmediate(function count() {
    turns++;
    next = setImmediate(count);
  });
  await work();
  clearImmediate(next);
  return turns;
}

afterEach(() => vi.useRealTimers());

test("the event loop turns within one job of a search", async () => {
  expect(await turnsDuring(fruitless)).toBeGreaterThan(2);
});

test("the event loop turns while a finding is shrunk", async () => {
  expect(await turnsDuring(() => takingTurns().shrink(crowd, "oversell"))).toBeGreaterThan(0);
});

test("taking turns changes no result, even with two searches at once", async () => {
  const requests = [race, crowd].map((each) => searchRequest(each, SEARCH_SETTINGS));
  const together = await Promise.all(requests.map((request) => searchWith(request, takingTurns())));
  expect(together).toEqual([await searchWith(requests[0]), await searchWith(requests[1])]);
});

test("a search ends under a fake clock", async () => {
  vi.useFakeTimers();
  expect(await fruitless()).toMatchObject({ found: false });
});
