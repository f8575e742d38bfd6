import { describe, expect, test } from "vitest";
import { simulate } from "../run";
import { anyScenario, holds } from "../testing/random-scenarios";
import { fromLibrary, scenario } from "../testing/scenarios";
import { simulateObserved } from "./code-view";
import { Inspector } from "./inspector";
import { playbackOf } from "./playback";

const observed = (file) => simulateObserved(file, { logsKeys: true });

test("any window, asked for in any order, agrees with the steps, the trace and the verdict", () => {
  holds(
    anyScenario(),
    (file) => {
      const run = observed(file);
      const { featured, runs } = playbackOf([run]);
      const inspector = new Inspector(run, featured);
      const count = Math.min(run.trace.eventCount, 400);
      const later = inspector.events(20, count);
      const sights = [...inspector.events(-1, 20), ...later];
      expect(sights.map(({ frame }) => frame.event).slice(1)).toEqual(
        [...run.trace].slice(0, Math.max(count, 20)).map(({ index }) => index),
      );
      expect(sights.flatMap(({ violations }) => violations)).toEqual(
        run.verdict.violations.filter(({ event }) => event < count),
      );
      // The last step is dated at the last news, and not at the end of the engine's wait.
      for (const frame of runs[0].frames.slice(0, -1).filter(({ event }) => event < count)) {
        expect(sights[frame.event + 1].frame).toEqual(frame);
      }

      for (const { frame } of sights) {
        expect(frame.store.keys[0]).toMatchObject({ name: "stock", words: [String(frame.left)] });
        if (run.trace.cast.lockServer !== "redis") continue;
        for (const { keys, lock } of frame.servers.filter(({ isDown }) => !isDown)) {
          const key = keys.find(({ name }) => name === "lock");
          expect([key?.words[0], key?.expiresAtMs]).toEqual([lock?.value, lock?.expiresAtMs]);
        }
      }
    },
    60,
  );
}, 60_000);

test("a long run is aligned and inspected", () => {
  const run = observed(
    scenario({ clients: { count: 150, services: 2 }, shop: { stock: 150, workMs: 30 }, lock: { ttlMs: 35 } }),
  );
  const all = [...simulate(run.scenario).trace];
  const { featured, runs } = playbackOf([run]);
  expect(runs[0].findings[0].causes).not.toEqual([]);

  const inspector = new Inspector(run, featured);
  const executions = all.filter(({ kind }) => kind === "execute").map(({ index }) => index);
  expect(runs[0].frames.at(-1).commandCount).toBe(executions.length);
  expect(inspector.commands(700, 705).map(({ event }) => event)).toEqual(executions.slice(700, 705));
  expect(inspector.eventAt(500)).toBe(all.findLastIndex(({ atMs }) => atMs <= 500));
  expect(inspector.events(all.length - 1, all.length + 50).map(({ event }) => event.kind)).toEqual(["end"]);
});

describe("a frame has every key", () => {
  const framesOf = (name, lock, run = observed) => {
    const file = fromLibrary(name);
    return playbackOf([run({ ...file, lock: { ...file.lock, ...lock } })]).runs[0].frames;
  };
  const namesIn = (frames) => [
    ...new Set(
      frames.flatMap(({ servers, store }) =>
        [...servers, store].flatMap(({ keys }) => keys.map(({ type, name }) => `${type} ${name}`)),
      ),
    ),
  ];

  test("of a fenced lock", () => {
    expect(namesIn(framesOf("gc-pause-fenced", {})).sort()).toEqual([
      "string lock",
      "string lock:fence",
      "string stock",
      "string stock:guard",
    ]);
  });

  test("of the fair lock", () => {
    expect(namesIn(framesOf("first-come-first-served", { preset: "fair" }))).toEqual(
      expect.arrayContaining(["hash lock", "list lock:queue", "hash lock:deadlines"]),
    );
  });

  test("of ZooKeeper, and counts those that it has no room for", () => {
    const leaders = framesOf("two-services", { preset: "zookeeper" }).map(({ servers }) => servers[0]);
    expect(leaders.some(({ more }) => more > 100)).toBe(true);
    for (const { keys, more, lock, queue } of leaders.filter(({ lock }) => lock !== null)) {
      expect(keys.length + more).toBe(1 + (queue?.length ?? 0));
      expect(keys[0].name).toBe(`/lock/${lock.value}`);
    }
  });

  test("that the trace tells of, and says so, when no server noted its own", () => {
    const lockOf = ({ servers }) => servers[0].keys.find(({ name }) => name === "lock");
    const told = framesOf("nested", { preset: "redisson" }, simulate);
    expect(told.map(lockOf)).toEqual(framesOf("nested", { preset: "redisson" }).map(lockOf));
    expect(told[0].servers[0].isPartial).toBe(true);
  });
});
