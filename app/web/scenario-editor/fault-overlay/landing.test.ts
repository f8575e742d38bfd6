import fc from "fast-check";
import { expect, test } from "vitest";
import { playbackOf } from "../../../../sim/playback/playback";
import { simulate } from "../../../../sim/run";
import { rosterOf } from "../../../../sim/scenario/roster";
import { milestonesOf } from "../../../../sim/story/milestones";
import { fromLibrary, library } from "../../../../sim/testing/scenarios";
import { withoutFault } from "../../lab/setup";
import { retimed } from "../new-fault";
import { landingOf } from "./landing";
import { tiedTo } from "./offers";

/** Each fault of a scenario that fires, ready to be dragged. */
function dragsOf(scenario) {
  const [run] = playbackOf([simulate(scenario)]).runs;
  return run.story.bands.map((band) => {
    const index = scenario.faults.indexOf(band.fault);
    const featured = new Set(run.story.clients.map(({ id }) => id));
    const unfaulted = milestonesOf(simulate(withoutFault(scenario, index)).trace, featured);
    function rerun(fault) {
      const { trace, verdict } = simulate({ ...scenario, faults: scenario.faults.with(index, fault) });
      const fired = trace.facts.find((fact) => fact.kind === "fault" && fact.fault === index);
      const passed = milestonesOf(trace, featured).filter(({ event }) => event < fired?.index);
      return { verdict, firedMs: fired?.atMs, passed };
    }
    const { anchors, triggerAt } = landingOf(run, band, unfaulted);
    return { run, band, unfaulted, rerun, anchors, faultAt: (atMs) => retimed(band.fault, triggerAt(atMs)) };
  });
}

const namesOf = (milestones, buyer) =>
  milestones.filter(({ client }) => client === buyer).map(({ milestone }) => milestone);

test("a pause that is dropped in the work that it put off still costs the lock", () => {
  const [{ faultAt, rerun }] = dragsOf(fromLibrary("gc-pause"));
  expect([60, 2000, 3070].map((atMs) => faultAt(atMs).when)).toEqual(
    [40, 99, 50].map((afterMs) => ({ client: "A", reaches: "read", afterMs })),
  );
  expect(rerun(faultAt(3070)).verdict.oversold).toBe(1);
});

const drags = library
  .filter(({ scenario }) => rosterOf(scenario).length <= 10)
  .flatMap(({ scenario }) => dragsOf(scenario));

test("in the library, a dropped fault finds its buyer as far along as the picture had it", () => {
  const drop = fc.constantFrom(...drags.keys()).chain((index) => {
    const times = drags[index].run.story.steps.map(({ atMs }) => atMs);
    const near = fc.tuple(fc.constantFrom(...times), fc.integer({ min: -40, max: 40 }));
    return fc.tuple(
      fc.constant(index),
      near.map(([atMs, offMs]) => Math.max(0, atMs + offMs)),
    );
  });
  let corrected = 0;
  fc.assert(
    fc.property(drop, ([index, atMs]) => {
      const { run, band, unfaulted, faultAt, rerun } = drags[index];
      const { firedMs, passed } = rerun(faultAt(atMs));
      const buyer = band.fault.target;
      const shown = run.story.milestones.filter(({ client }) => client === buyer);
      if (atMs <= band.fromMs) expect(firedMs).toBe(atMs);
      // On a milestone the handle snaps, and a buyer who goes no further leaves only the clock.
      if (shown.some((each) => each.atMs === atMs) || !shown.some((each) => each.atMs > atMs)) return;
      const behind = namesOf(
        shown.filter((each) => each.atMs < atMs),
        buyer,
      );
      // The fault may have led the buyer down a path that it would not take otherwise.
      fc.pre(behind.every((name) => namesOf(unfaulted, buyer).includes(name)));
      expect(namesOf(passed, buyer).at(-1)).toBe(behind.at(-1));
      if (firedMs !== atMs) corrected++;
    }),
    { seed: 13, numRuns: 600 },
  );
  expect(corrected).toBeGreaterThan(20);
});

test("in the library, a fault fires at every milestone that it can snap to", () => {
  for (const { band, anchors, rerun } of drags) {
    for (const anchor of anchors) {
      const { firedMs } = rerun(retimed(band.fault, tiedTo(anchor)));
      expect(firedMs).toBeDefined();
      if (anchor.atMs < band.fromMs) expect(firedMs).toBe(anchor.atMs);
    }
  }
});
