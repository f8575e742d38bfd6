import { expect, test } from "vitest";
import { unmet, violationKinds } from "../../../checks/expectation";
import { programCases, simulateProgram } from "../../../testing/programs";

/** What the real runs could not see, worked out by hand. The others have none. */
const VIOLATIONS = {
  "forgotten-interval-throw": ["deadlock"],
  "missing-await-clean": ["lost-lock", "overlap", "oversell"],
  "mutex-pause": ["lost-lock", "overlap"],
  "redlock-pause": ["lost-lock", "overlap", "oversell"],
  "seconds-for-ms-crash": ["deadlock"],
  "timestamp-skew": ["lost-lock", "overlap", "oversell", "wrong-release"],
  "token-pause": ["lost-lock", "overlap", "oversell"],
  "wait-replica-failover": ["lost-lock", "overlap", "oversell"],
  "watch-multi-pause": ["lost-lock", "overlap", "oversell"],
};

test.each(programCases)("$name gives what it gave in Node on real Redis", async ({ name, scenario }) => {
  const { verdict } = await simulateProgram(scenario);
  expect(unmet(scenario.expect.program, verdict)).toEqual([]);
  expect([violationKinds(verdict), verdict.unjudged, verdict.doubt]).toEqual([
    VIOLATIONS[name] ?? [],
    [],
    null,
  ]);
});
