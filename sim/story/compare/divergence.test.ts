import { expect, test } from "vitest";
import { simulate } from "../../run";
import { rowScenario } from "../../scenario/rows";
import { fromLibrary } from "../../testing/scenarios";
import { courseOf, divergenceOf } from "./divergence";

const diverge = (name, ...locks) =>
  divergenceOf(
    locks.map((lock) =>
      courseOf(
        simulate(
          rowScenario(fromLibrary(name), { lock: typeof lock === "string" ? { preset: lock } : lock }),
        ),
      ),
    ),
  );

test("other commands and other timings are no difference", () => {
  expect(diverge("race", "setnx-expire", "redisson", "redlock", "zookeeper", "atomic")).toBeNull();
  expect(diverge("gc-pause", "watchdog", "redlock", "zookeeper")).toBeNull();
});

test("a violation is one, and names the runs that lack it", () => {
  expect(diverge("slow-work", "watchdog", "token-lua", "redlock", "setnx")).toMatchObject({
    turn: { kind: "violation", violation: "lost-lock" },
    atMs: 1006,
    side: 1,
    lacking: [0, 3],
  });
});

test("so is a buyer's answer", () => {
  expect(diverge("race", "token-lua", { preset: "token-lua", maxTries: 1 })).toMatchObject({
    turn: { kind: "answer", client: "B", result: "busy" },
    side: 1,
    lacking: [0],
  });
});

test("so is the order in which buyers get inside", () => {
  expect(diverge("first-come-first-served", "fair", "token-lua").turn.kind).toBe("entry");
});
