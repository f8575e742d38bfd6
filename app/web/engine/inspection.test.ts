import { expect, test } from "vitest";
import { simulate } from "../../../sim/run";
import { fromLibrary } from "../../../sim/testing/scenarios";
import { inspectorOf } from "./inspection";

test("a recorded run is inspected from its own events, and is not simulated again", async () => {
  const scenario = fromLibrary("gc-pause");
  const { trace } = simulate(scenario);
  const events = [...trace];
  const featured = ["A", "B"];
  const recording = structuredClone({ header: trace.header, cast: trace.cast, events });
  const recorded = await inspectorOf({ scenario, featured, recording }, () =>
    expect.unreachable("simulated"),
  );
  const simulated = await inspectorOf({ scenario, featured }, simulate);
  expect(recorded.events(-1, events.length)).toEqual(simulated.events(-1, events.length));
});
