import { expect, test } from "vitest";
import { playbackOf } from "../playback/playback";
import { simulate } from "../run";
import { anyScenario, holds } from "../testing/random-scenarios";

test("a client shows the store the number that it went inside with, and is refused only for a higher one", () => {
  let checked = 0;
  holds(
    anyScenario(),
    (any) => {
      const run = simulate({ ...any, lock: { ...any.lock, fencing: "read-write" } });
      const drawn = new Map();
      for (const { narration } of playbackOf([run]).runs[0].story.steps) {
        if (narration?.fence === undefined) continue;
        if (narration.situation.startsWith("enter.")) drawn.set(narration.client, narration.fence);
        else if (drawn.has(narration.client)) {
          checked += 1;
          expect(narration.fence).toBe(drawn.get(narration.client));
        }
        if (narration.situation.endsWith(".fenced"))
          expect(narration.highest).toBeGreaterThan(narration.fence);
      }
    },
    200,
  );
  expect(checked).toBeGreaterThan(50);
}, 60_000);
