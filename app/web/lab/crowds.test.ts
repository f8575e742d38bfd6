import fc from "fast-check";
import { expect, test } from "vitest";
import { createStore } from "zustand/vanilla";
import { Inspector } from "../../../sim/playback/inspector";
import { playbackOf } from "../../../sim/playback/playback";
import { simulate } from "../../../sim/run";
import { explain } from "../../../sim/story/why/explain";
import { anyScenario, holds } from "../../../sim/testing/random-scenarios";
import { fromLibrary, scenario, when } from "../../../sim/testing/scenarios";
import { describeCause } from "../../words/causes";
import { plain } from "../../words/phrase";
import { createPlayer } from "./player";

const CROWD_PAUSE = scenario({
  lock: { preset: "set-nx-px", ttlMs: 300 },
  shop: { stock: 400, workMs: 10 },
  clients: { count: 500, overMs: 20_000 },
  faults: [{ type: "pause", target: "c250", durationMs: 900, ...when("c250", "read") }],
});

/** Any design and faults, with the faults' clients somewhere in a crowd. */
const anyCrowd = fc
  .tuple(
    anyScenario(),
    fc.record({
      count: fc.integer({ min: 8, max: 24 }),
      services: fc.constantFrom(undefined, 2, 3),
      overMs: fc.constantFrom(0, 300, 4000),
    }),
    fc.integer({ min: 1, max: 20 }),
  )
  .map(([{ faults, shop, ...design }, clients, stock]) => {
    const named = JSON.stringify(faults).replace(/"([A-D])"/g, (_, id) => `"c${2 * " ABCD".indexOf(id)}"`);
    return { ...design, clients, shop: { ...shop, stock }, faults: JSON.parse(named), horizonMs: 20_000 };
  });

function play(crowd) {
  const run = simulate(crowd);
  const playback = playbackOf([run]);
  const [view] = playback.runs;
  const { getState } = createStore((set, get) => createPlayer(set, get, () => playback));
  /** The events that the sentence at the cursor is about. */
  const told = () => {
    const { cursor, event } = getState();
    return event === null ? view.story.steps[cursor].tells : [event];
  };
  return { run, playback, view, getState, told };
}

const CHECKS = {
  "every buyer that a finding blames has a lane"({ playback, view }) {
    for (const { violation, causes } of view.findings) {
      const words = causes.map((cause) => plain(describeCause(cause))).join(" ");
      const blamed = [...violation.clients.slice(0, 2), ...(words.match(/\bc\d+/g) ?? [])];
      expect(playback.featured).toEqual(expect.arrayContaining(blamed));
    }
  },

  "each cause of a finding has a step, at its own time"({ run, playback, view, getState, told }) {
    for (const { event } of view.findings.flatMap(({ violation, causes }) => [violation, ...causes])) {
      getState().seekEvent(0, event);
      expect(getState().event).toBeNull();
      expect(told()).toContain(event);
      expect(playback.stops[getState().cursor].atMs).toBe(run.trace.at(event).atMs);
    }
  },

  "Next violation meets every violation, and then goes round"({ run, view, getState }) {
    const all = new Set(run.verdict.violations.map(({ event }) => event));
    const met = [];
    while (met.length <= all.size && all.size > 0) {
      getState().seekViolation();
      const { cursor, event } = getState();
      const here = event === null ? view.story.steps[cursor].violations.map((each) => each.event) : [event];
      expect(here).not.toEqual([]);
      met.push(...new Set(here));
    }
    expect(met.slice(0, all.size + 1)).toEqual([...all, ...all].slice(0, all.size + 1));
  },

  "a later violation and its causes are found exactly, with its buyers in view"({
    run,
    playback,
    getState,
    told,
  }) {
    const violation = run.verdict.violations.at(-1);
    if (violation === undefined) return;
    for (const { event } of [violation, ...explain(run, violation)]) {
      getState().seekEvent(0, event);
      expect(told()).toContain(event);
    }
    const [{ frame, violations }] = new Inspector(run, playback.featured).events(
      violation.event,
      violation.event + 1,
    );
    expect(frame.clients.map(({ id }) => id)).toContain(violations[0].clients[0]);
  },

  "nobody is alone inside while another is inside, or has a mutex"({ run, view }) {
    for (const { event, clients } of view.frames) {
      const alone = clients.find(({ truth }) => truth.kind === "alone");
      if (alone === undefined) continue;
      const present = new Set();
      const mutexes = new Map();
      for (const fact of run.trace.facts.filter(({ index }) => index <= event)) {
        if (fact.kind === "enter") present.add(fact.client);
        if (fact.kind === "leave") present.delete(fact.client);
        if (fact.kind === "lock") mutexes.set(fact.server, fact.lock?.owners[0]);
        if (fact.kind === "down") mutexes.delete(fact.process);
      }
      expect([...new Set([...present, ...mutexes.values()])].filter(Boolean)).toEqual([alone.id]);
    }
  },
};

function checkAll(crowd) {
  const played = play(crowd);
  for (const check of Object.values(CHECKS)) {
    played.getState().seek(0);
    if (played.getState().event !== null) played.getState().toggleEvents();
    check(played);
  }
}

test.each(Object.entries(CHECKS))("in a pause among 500 buyers, and with two services, %s", (_, check) => {
  for (const crowd of [CROWD_PAUSE, fromLibrary("two-services")]) check(play(crowd));
});

test("all that holds in any crowd", () => holds(anyCrowd, checkAll, 100), 60_000);

test("an oversell in a crowd blames the first buyer that sold behind the paused one's back", () => {
  const { causes } = play(CROWD_PAUSE).view.findings.find(({ violation }) => violation.kind === "oversell");
  expect(causes.map((cause) => plain(describeCause(cause)))).toEqual([
    "c250 pauses",
    "the key expires",
    "c354 gets in",
    "both read 60",
  ]);
});
