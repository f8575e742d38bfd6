import { describe, expect, test } from "vitest";
import { simulate } from "../run";
import { withPreset } from "../scenario/presets";
import { nextViolation, stopOfEvent } from "../story/cursor";
import { MAX_SAMPLES, MAX_SPANS } from "../story/spans";
import { MAX_SAMPLED_STEPS, MAX_STEPS } from "../story/steps";
import { anyScenario, holds } from "../testing/random-scenarios";
import { fromLibrary, run, when } from "../testing/scenarios";
import { playbackOf } from "./playback";

const viewOf = (one) => playbackOf([one]).runs[0];
const libraryRun = (name, preset) =>
  simulate(preset ? withPreset(fromLibrary(name), preset) : fromLibrary(name));
const situations = (one) => viewOf(one).story.steps.map(({ narration }) => narration?.situation);

describe("steps", () => {
  test("tell the GC pause once, with a dozen retries folded into one refusal", () => {
    expect(situations(libraryRun("gc-pause"))).toEqual([
      ...["opening", "arrive.redis", "grant.expiring", "enter.held", "read.fresh", "pause.renewing"],
      ...[
        "arrive.redis",
        "setback.held",
        "expired.paused",
        "grant.expiring",
        "enter.afterTries",
        "read.same",
      ],
      ...["write.set", "release.own", "finish.bought", "resume.unaware", "renew.refused", "write.stale"],
      ...["release.nothing", "finish.bought", "end.settled"],
    ]);
  });

  test("tell what five masters do at once as one step", () => {
    const narrations = viewOf(libraryRun("race", "redlock")).story.steps.map(({ narration }) => narration);
    const grants = narrations.filter(({ situation }) => situation === "grant.majority");
    expect(grants.map(({ client, group }) => [client, group.length])).toEqual([
      ["A", 5],
      ["B", 5],
    ]);
  });

  test.each([
    ["failover", "failover.withoutKey"],
    ["failover-after-wait", "failover.withKey"],
    ["redis-crash-forgets-key", "restart.empty"],
    ["redis-crash-before-expire", "restart.kept"],
    ["pause-before-reply", "setback.stale"],
    ["losers-refresh-ttl", "expire.foreign"],
    ["throw-without-finally", "throwUnreleased"],
    ["gc-pause-fenced", "write.fenced"],
    ["foreign-release", "release.foreign"],
    ["incident-ignored-trylock", "enter.regardless"],
    ["incident-renewal-retakes", "renew.retaken"],
    ["incident-resent-acquire", "grant.twice"],
    ["incident-dead-waiter", "setback.behind"],
  ])("of %s include %s", (name, situation) => {
    expect(situations(libraryRun(name))).toContain(situation);
  });

  test("tell a cause that is no news in itself, and any other only once", () => {
    const causesTold = (name) =>
      viewOf(libraryRun(name)).story.steps.flatMap(({ cause }) => cause?.kind ?? []);
    expect(causesTold("commit-after-unlock")).toEqual(["releases-early"]);
    expect(causesTold("failover")).toEqual([]);
    expect(causesTold("throw-without-finally")).toEqual([]);
  });

  test("do not blame an option that the preset ignores", () => {
    const told = situations(
      run({
        lock: { preset: "setnx", renew: true },
        faults: [{ type: "pause", target: "A", durationMs: 9, ...when("A", "read") }],
      }),
    );
    expect(told).toContain("pause.client");
  });
});

test("frames set belief beside truth", () => {
  const playback = playbackOf([libraryRun("gc-pause")]);
  const [{ frames, findings }] = playback.runs;
  const [loss, overlap] = findings.map(({ violation }) => violation);
  const stop = stopOfEvent(playback, 0, overlap.event);
  expect(stop).toBe(nextViolation(playback, nextViolation(playback, 0)));
  expect(frames[stop].clients).toMatchObject([
    { id: "A", phase: "inside", halt: "pause", truth: { kind: "lost", agoMs: overlap.atMs - loss.atMs } },
    { id: "B", phase: "inside", halt: null, truth: { kind: "holds" } },
  ]);
});

describe("the view stays bounded", () => {
  test("for a crowd, whose lanes go to the clients of the first violations", () => {
    const clients = { count: 3000, services: 2, overMs: 3000 };
    const playback = playbackOf([run({ clients, shop: { stock: 2000 }, lock: { preset: "none" } })]);
    const [{ story, findings, verdict }] = playback.runs;
    expect(playback.featured).toEqual(
      expect.arrayContaining(findings.flatMap(({ violation }) => violation.clients)),
    );
    expect(story.stock.length).toBeLessThanOrEqual(MAX_SAMPLES);
    expect(story.stock.at(-1)).toMatchObject({ sold: verdict.sold, left: verdict.left });
    expect(JSON.stringify(story).length).toBeLessThan(100_000);
  });

  test("for a client that takes and loses keys without end", () => {
    const { story } = viewOf(
      run({ horizonMs: 200_000, lock: { preset: "set-nx-px", successReply: "ok", ttlMs: 60 } }),
    );
    const [notice, ...samples] = story.steps.slice(MAX_STEPS);
    expect(notice.narration.situation).toBe("sampling");
    expect(samples.length).toBeLessThanOrEqual(MAX_SAMPLED_STEPS + 1);
    expect(Math.max(...samples.map(({ atMs }, at) => atMs - (samples[at - 1] ?? notice).atMs))).toBeLessThan(
      5000,
    );
    expect(story.steps.at(-1)).toMatchObject({ atMs: 200_000, narration: { situation: "end.stuck" } });
    expect(story.servers[0].keys.length).toBe(MAX_SPANS);
    expect(story.servers[0].keys.at(-1).toMs).toBe(200_000);
  });
});

test("in any pair of runs the cursor only goes forward, meets every step and every kind of violation, and ends on the verdict", () => {
  holds(
    anyScenario(),
    (scenario) => {
      const runs = [simulate(scenario), simulate(withPreset(scenario, "watchdog"))];
      const playback = playbackOf(runs);
      const times = playback.stops.map(({ atMs }) => atMs);
      expect(times).toEqual(times.toSorted((a, b) => a - b));
      playback.runs.forEach(({ story, frames }, side) => {
        const { verdict } = runs[side];
        const met = playback.stops
          .filter(({ steps }) => steps[side].isNew)
          .map(({ steps }) => steps[side].index);
        expect(met).toEqual(story.steps.map((_, index) => index));
        const kinds = (violations) => new Set(violations.map(({ kind }) => kind));
        expect(kinds(story.steps.flatMap(({ violations }) => violations))).toEqual(kinds(verdict.violations));
        expect(frames.at(-1)).toMatchObject({ sold: verdict.sold, left: verdict.left });
        expect(frames.at(-1).clients.map(({ result }) => result ?? "stuck")).toEqual([
          ...verdict.clients.values(),
        ]);
      });
    },
    120,
  );
}, 30_000);
