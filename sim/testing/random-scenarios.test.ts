import fc from "fast-check";
import { expect, test } from "vitest";
import { FAULT_KINDS } from "../faults";
import { scenarioSchema } from "../scenario/schema";
import { anyScenario } from "./random-scenarios";

// What is never drawn is skipped by every property test.
const drawn = fc.sample(anyScenario(), { seed: 1, numRuns: 400 });

test("random scenarios have every kind of fault", () => {
  expect(new Set(drawn.flatMap(({ faults }) => faults.map(({ type }) => type)))).toEqual(
    new Set(FAULT_KINDS),
  );
});

test.each(["lock", "shop", "network", "redis"])("they vary every field of %s", (section) => {
  const fields = Object.keys(scenarioSchema.shape[section].def.innerType.shape);
  const isFixed = (field) => new Set(drawn.map((scenario) => scenario[section][field])).size === 1;
  expect(fields.filter(isFixed)).toEqual([]);
});
