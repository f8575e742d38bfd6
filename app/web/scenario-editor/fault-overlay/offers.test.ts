import { expect, test } from "vitest";
import { PRESETS } from "../../../../sim/names";
import { playbackOf } from "../../../../sim/playback/playback";
import { simulate } from "../../../../sim/run";
import { withPreset } from "../../../../sim/scenario/presets";
import { validateScenario } from "../../../../sim/scenario/read";
import { fromLibrary } from "../../../../sim/testing/scenarios";
import { lockServersOf } from "../cast";
import { withFault } from "../new-fault";
import { flightsAt, offersFor, triggerAt } from "./offers";
import { movedTo, stretchedTo } from "./reshape";

const calm = { ...fromLibrary("gc-pause"), faults: [] };
const aligned = (scenario) => playbackOf([simulate(scenario)]);

test("a step that stands for a milestone ties the fault to it, and any other to the next millisecond", () => {
  const playback = aligned(calm);
  const at = (situation) =>
    triggerAt(
      playback,
      playback.runs[0].story.steps.findIndex(({ narration }) => narration?.situation === situation),
    );
  const situations = ["grant.expiring", "enter.held", "read.fresh", "write.set", "finish.bought"];
  expect(situations.map((situation) => at(situation).when)).toMatchObject(
    ["granted", "acquired", "read", "written", "done"].map((reaches) => ({ client: "A", reaches })),
  );
  expect(at("setback.held")).toEqual({ atMs: 71 });
});

test.each(PRESETS)("under %s, every fault on offer in the first steps is valid and fires", (preset) => {
  const scenario = withPreset(calm, preset);
  const playback = aligned(scenario);
  const [run] = playback.runs;
  const names = ["A", "store", ...lockServersOf(scenario).slice(0, 1)];
  const offers = playback.stops
    .slice(0, 5)
    .flatMap(({ atMs }, cursor) => [
      ...names.flatMap((name) => offersFor(run, name, triggerAt(playback, cursor))),
      ...flightsAt(run, atMs).flatMap((flight) => flight.offers),
    ]);
  const duds = offers.filter((fault) => {
    const edited = withFault(scenario, fault);
    return !validateScenario(edited).ok || simulate(edited).verdict.unfired.length > 0;
  });
  expect(offers.length).toBeGreaterThan(20);
  expect(duds).toEqual([]);
});

test("losing a message loses that very message", () => {
  const { runs, stops } = aligned(calm);
  const flights = stops.flatMap(({ atMs }) => flightsAt(runs[0], atMs));
  expect(flights.length).toBeGreaterThan(10);
  for (const { from, to, hop, offers } of flights) {
    const events = [...simulate(withFault(calm, offers[1])).trace];
    expect(events.find(({ kind }) => kind === "lost")).toMatchObject({ from, to, atMs: hop.fromMs });
  }
});

test("a moved fault keeps its milestone unless it goes before it, and never leaves the valid times", () => {
  const [pause] = fromLibrary("gc-pause").faults;
  expect(movedTo(pause, 50.4, 20).when).toEqual({ client: "A", reaches: "read", afterMs: 30 });
  expect(movedTo(pause, -5, 20)).toStrictEqual({ type: "pause", target: "A", durationMs: 3000, atMs: 0 });
  expect(stretchedTo(pause, -40).durationMs).toBe(1);
  expect(stretchedTo({ type: "crash", target: "m1", atMs: 0 }, 1e12).restartMs).toBe(86_400_000);
});
