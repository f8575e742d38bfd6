import { expect, test } from "vitest";
import { unmet } from "../checks/expectation";
import { run, when } from "../testing/scenarios";
import { programAgreementOf, withUnseen } from "./program-agreement";

const UNSEEN = ["lost-lock", "wrong-release", "deadlock"];

/** As a real run would show it. */
function asReal(fields) {
  const real = run(fields);
  const violations = real.verdict.violations.filter(({ kind }) => !UNSEEN.includes(kind));
  return { ...real, verdict: { ...real.verdict, violations, unjudged: UNSEEN } };
}

const pauseAt = (client) => ({
  faults: [{ type: "pause", target: "A", durationMs: 3000, ...when(client, "writing") }],
});

test("names each difference in what both runs saw, and none in what one did not", () => {
  const simulated = run(pauseAt("A"));
  expect(programAgreementOf({ simulated, real: asReal(pauseAt("A")) }).differences).toEqual([]);
  expect(programAgreementOf({ simulated, real: asReal(pauseAt("B")) }).differences).toEqual([
    { field: "violations", kind: "overlap", simulated: true, real: false },
    { field: "violations", kind: "oversell", simulated: true, real: false },
    { field: "sold", simulated: 2, real: 1 },
    { field: "clients", client: "B", simulated: "bought", real: "sold-out" },
    { field: "faults", fault: 0, simulated: true, real: false },
  ]);
});

test("an expect takes from the simulation only what the real run could not see", () => {
  const simulated = run(pauseAt("A"));
  const expected = { violations: ["lost-lock", "overlap", "oversell"] };
  const unmetBy = (real) => unmet(expected, withUnseen({ simulated, real }).verdict);
  expect(unmetBy(asReal(pauseAt("A")))).toEqual([]);
  expect(unmetBy(asReal({}))).toMatchObject([{ field: "violations", actual: ["lost-lock"] }]);
});
