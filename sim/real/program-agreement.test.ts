import { expect, test } from "vitest";
import { run, when } from "../testing/scenarios";
import { programAgreementOf } from "./program-agreement";

const UNSEEN = ["lost-lock", "wrong-release", "deadlock"];

/** As a run that has lost track of the lock would show it. */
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

test("leaves out what the simulation could not judge, too", () => {
  expect(programAgreementOf({ simulated: asReal(pauseAt("A")), real: run(pauseAt("A")) })).toEqual({
    compared: ["overlap", "oversell"],
    notCompared: UNSEEN,
    differences: [],
  });
});
