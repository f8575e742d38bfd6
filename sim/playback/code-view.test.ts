import { expect, test } from "vitest";
import { simulate } from "../run";
import { anyScenario, holds } from "../testing/random-scenarios";
import { eventsOf, fromLibrary, scenario, when } from "../testing/scenarios";
import { traceHash } from "../trace/hash";
import { codeViewOf, simulateObserved } from "./code-view";

/** Everyone's state after an event, as "watchdog resting: A +3". */
function after(run, { index, atMs }, featured = ["A", "B"]) {
  const [presences] = codeViewOf(run, featured, [{ event: index, atMs }]).occupancy;
  return presences
    .map(({ machine, path, clients, others }) =>
      [`${machine} ${path}:`, ...clients, ...(others > 0 ? [`+${others}`] : [])].join(" "),
    )
    .sort();
}

test("observing a run does not change it", () => {
  holds(
    anyScenario(),
    (one) => expect(traceHash(simulateObserved(one).trace)).toBe(traceHash(simulate(one).trace)),
    200,
  );
});

test("a paused client stays where it was while the other goes on", () => {
  const run = simulateObserved(fromLibrary("gc-pause"));
  const [, readByB] = eventsOf(run, "stock");
  expect(after(run, readByB)).toEqual(["buyer read: A", "buyer reading: B", "watchdog resting: A B"]);
  expect(after(run, run.trace.facts.at(-1))).toEqual(["buyer done: A B"]);
});

test("a state that records no event shows at once, and one that a timer brings does not", () => {
  const run = simulateObserved(scenario());
  const read = eventsOf(run, "milestone").find(({ milestone }) => milestone === "read");
  expect(after(run, read)).toEqual(["buyer working: A"]);
  expect(after(run, eventsOf(run, "setback")[0])).toContain("buyer taking.backingOff: B");
});

test("a crash ends the watchdog, and leaves only a featured buyer on its line", () => {
  const faults = [{ type: "crash", target: "A", ...when("A", "read") }];
  const run = simulateObserved(scenario({ lock: { preset: "watchdog" }, faults }));
  const end = run.trace.facts.at(-1);
  expect(after(run, end)).toEqual(["buyer done: B", "buyer read: A"]);
  expect(after(run, end, [])).toEqual(["buyer done: +1"]);
});

test("a crowd is counted", () => {
  const run = simulateObserved(scenario({ clients: { count: 200 }, lock: { preset: "zookeeper" } }));
  const [, sale] = eventsOf(run, "stock");
  expect(after(run, sale, ["c1"])).toEqual(
    expect.arrayContaining(["buyer saving: c1", "buyer taking.waiting: +199"]),
  );
});
