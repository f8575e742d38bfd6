import fc from "fast-check";
import { expect, test } from "vitest";
import { validateScenario } from "../../../../sim/scenario/read";
import { valueAt } from "../../../../sim/scenario/shape";
import { fromLibrary } from "../../../../sim/testing/scenarios";
import { describeInForm } from "../../../words/form-problems";
import { afterEdit, problemsOf, standing, withEdits } from "./edits";
import { withValue } from "./fields";

const START = withValue(fromLibrary("gc-pause"), ["shop", "workMs"], { minMs: 50, maxMs: 100 });
const [LEAST, MOST] = ["minMs", "maxMs"].map((end) => ["shop", "workMs", end]);
const RETRY = ["lock", "retryMs"];
const [NAME_OF_A, NAME_OF_B] = [0, 1].map((index) => ["clients", index, "id"]);

const after = (...edits) =>
  edits.reduce(
    ({ applied, held }, [path, value]) => ({ applied, ...afterEdit(applied, held, path, value) }),
    { applied: START, held: [] },
  );
const reasons = ({ applied, held }) => problemsOf(applied, held).map(describeInForm);

test("a good value applies while a bad one is held", () => {
  const form = after([LEAST, 500], [RETRY, 77]);
  expect(form.applied).toMatchObject({ lock: { retryMs: 77 }, shop: { workMs: { minMs: 50 } } });
  expect(reasons(form)).toEqual(["Shop › Work time: The least, 500 ms, is above the most, 100 ms."]);
});

test("edits that need each other apply together, whatever else is held", () => {
  const { applied, held } = after([NAME_OF_A, "m1"], [LEAST, 500], [MOST, 900]);
  expect(applied.shop.workMs).toEqual({ minMs: 500, maxMs: 900 });
  expect(held.map(({ value }) => value)).toEqual(["m1"]);
});

test("two buyers swap names, and a fault follows a name past a clash", () => {
  expect(after([NAME_OF_A, "B"], [NAME_OF_B, "A"]).applied.clients.map(({ id }) => id)).toEqual(["B", "A"]);
  expect(after([NAME_OF_A, "B"], [NAME_OF_A, "C"]).applied.faults[0].target).toBe("C");
});

test("a buyer goes once the fault that names it has", () => {
  const removal = [["clients"], START.clients.slice(1)];
  expect(reasons(after(removal))).toContain(
    "Fault 1 › Hits: Nobody would be called A. Choose someone else, or remove the fault.",
  );
  const { applied } = after(removal, [["clients", 0, "startMs"], 7], [["faults"], []]);
  expect(applied.clients).toEqual([{ id: "B", startMs: 7 }]);
});

test("a held edit lapses when its value, or what has it, is changed from outside", () => {
  const { applied, held } = after([LEAST, 500], [["faults", 0, "durationMs"], undefined]);
  expect(standing(withValue(applied, RETRY, 9), held)).toEqual(held);
  expect(standing({ ...withValue(applied, LEAST, 60), faults: [] }, held)).toEqual([]);
});

test("after any edits, what runs is valid, the last is shown, and no problem names a path", () => {
  const edit = fc.oneof(
    fc.tuple(fc.constantFrom(LEAST, MOST, RETRY), fc.constantFrom(0, 70, 500)),
    fc.tuple(fc.constantFrom(NAME_OF_A, NAME_OF_B), fc.constantFrom("A", "B", "C", "store", undefined)),
    fc.tuple(fc.constant(["faults", 0, "durationMs"]), fc.constantFrom(5, undefined)),
  );
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 8 }), (edits) => {
      const form = after(...edits);
      const [path, value] = edits.at(-1);
      expect(validateScenario(form.applied).ok).toBe(true);
      expect(valueAt(withEdits(form.applied, form.held), path)).toBe(value);
      expect(reasons(form).join()).not.toMatch(/Ms\b|\[\d|"id"/);
    }),
    { seed: 13, numRuns: 200 },
  );
});
