import fc from "fast-check";
import { expect, test } from "vitest";
import { simulate } from "../run";
import { validateScenario } from "../scenario/read";
import { placementsFor } from "../search/break/placements";
import { SEARCH_SETTINGS, searchRequest } from "../search/break/settings";
import { scenario } from "../testing/scenarios";
import { descriptorOf, FAULT_KINDS, lasts, sizeOf, withSize } from ".";

const race = scenario({ clients: [{ id: "A" }, { id: "B" }] });
const placed = placementsFor(simulate(race), [], searchRequest(race, SEARCH_SETTINGS));
const withOnly = (fault) => ({ ...race, faults: [fault] });
const isValid = (fault) => validateScenario(withOnly(fault)).ok;
/** Its last placing, which for a crash is one with a restart. */
const exampleOf = (kind) => placed.findLast(({ type }) => type === kind);

test.each(FAULT_KINDS)("a search places %s, and only as a file could have it", (kind) => {
  const faults = placed.filter(({ type }) => type === kind);
  expect(faults).not.toEqual([]);
  expect(faults.filter((fault) => !isValid(fault))).toEqual([]);
});

test.each(FAULT_KINDS)("the schema of %s allows the sizes that its descriptor does", (kind) => {
  const { size } = descriptorOf(kind);
  expect(isValid(withSize(exampleOf(kind), undefined))).toBe(!size || size.optional === true);
  expect(isValid(withSize(exampleOf(kind), -1))).toBe(!size || size.signed === true);
});

test("a fault that lasts ends after its size, and no other ends", () => {
  fc.assert(
    fc.property(fc.constantFrom(...FAULT_KINDS), fc.integer({ min: 1, max: 5000 }), (kind, ms) => {
      const fault = withSize(exampleOf(kind), ms);
      const { facts } = simulate(withOnly(fault)).trace;
      const [fired, ended] = ["fault", "recover"].map((wanted) => facts.find((fact) => fact.kind === wanted));
      expect(ended && ended.atMs - fired.atMs).toBe(lasts(fault) ? sizeOf(fault) : undefined);
    }),
    { seed: 1, numRuns: 60 },
  );
});
