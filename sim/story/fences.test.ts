import { expect, test } from "vitest";
import { stageOf } from "../playback/stage";
import { simulate } from "../run";
import { anyScenario, holds } from "../testing/random-scenarios";

test("a client shows the store the number that it went inside with, and is refused only for a higher one", () => {
  let checked = 0;
  holds(
    anyScenario(),
    (any) => {
      const run = simulate({ ...any, lock: { ...any.lock, fencing: "read-write" } });
      const drawn = new Map();
      for (const { beat } of stageOf([run]).runs[0].story.steps) {
        if (beat?.fence === undefined) continue;
        if (beat.situation.startsWith("enter.")) drawn.set(beat.client, beat.fence);
        else if (drawn.has(beat.client)) {
          checked += 1;
          expect(beat.fence).toBe(drawn.get(beat.client));
        }
        if (beat.situation.endsWith(".fenced")) expect(beat.highest).toBeGreaterThan(beat.fence);
      }
    },
    200,
  );
  expect(checked).toBeGreaterThan(50);
}, 60_000);
