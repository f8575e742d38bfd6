import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../scenario/limits";
import { scenario } from "../../testing/scenarios";
import { assumptionsOf, unusedFields } from "./assumptions";
import { USUAL_NUMBERS, VARIABLES } from "./request";
import { sweepFlaws, sweepRequest, sweepSettingsFor, VARIABLE_NAMES } from "./settings";
import { sweep } from "./sweep";

const SLOW_JOB = scenario({
  lock: { preset: "token-lua", ttlMs: 30_000, timeoutMs: 3000 },
  shop: { workMs: 120_000 },
  clients: { count: 2 },
});

const requestFor = (design, chosen = {}) =>
  sweepRequest(design, { ...sweepSettingsFor(design, chosen.vary), ...chosen });

describe("a scenario's own figures", () => {
  test("work that outlasts the TTL oversells in every sale in which nobody crashes", async () => {
    const chosen = { locks: ["token-lua"], values: [30_000], sales: 5, buyers: 3, crashesPerHour: 0 };
    expect(await sweep(requestFor(SLOW_JOB, chosen))).toMatchObject([{ oversells: 5 }]);
  });

  test.each([
    ["a fixed time", { shop: { workMs: 8000 } }, [8000, 8000]],
    ["a range", { shop: { workMs: { minMs: 1000, maxMs: 3000 } } }, [2000, 2980]],
    ["one slow buyer", { clients: [{ id: "A", workMs: 9000 }, { id: "B" }, { id: "C" }] }, [100, 9000]],
    ["no work", { shop: { workMs: 0 } }, [1, 1]],
    ["nothing", {}, [100, 800]],
  ])("the work's median and 99th percentile, from %s", (_, fields, figures) => {
    const { workMedianMs, workP99Ms } = sweepSettingsFor(scenario(fields));
    expect([workMedianMs, workP99Ms]).toEqual(figures);
  });

  test("the values lie around its own", () => {
    expect(sweepSettingsFor(SLOW_JOB).values).toEqual([7500, 15_000, 30_000, 60_000, 120_000]);
  });

  test("whatever it sets, the defaults are valid and have its value among them", () => {
    const ms = fc.oneof(fc.integer({ min: 0, max: 5 }), fc.integer({ min: 0, max: LIMITS.timeMs }));
    const property = fc.property(fc.constantFrom(...VARIABLE_NAMES), ms, ms, (vary, drawn, workMs) => {
      const own = vary === "ttlMs" || vary === "timeoutMs" ? Math.max(1, drawn) : drawn;
      const design = scenario({ [VARIABLES[vary]]: { [vary]: own }, shop: { workMs } });
      const settings = sweepSettingsFor(design, vary);
      expect(settings.values).toContain(own);
      expect(sweepFlaws(settings, design)).toEqual({});
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("the assumptions", () => {
  test("have every number that a user can give, and what the sweep puts in the scenario's place", () => {
    const { sales, ...numbers } = USUAL_NUMBERS;
    expect(Object.fromEntries(assumptionsOf(requestFor(SLOW_JOB)))).toMatchObject({
      ...numbers,
      workMedianMs: 120_000,
      workP99Ms: 120_000,
      stock: 10,
      replicas: 1,
      timeoutMs: 3000,
      maxTries: null,
    });
  });

  test.each(VARIABLE_NAMES)("leave out %s only when it is varied", (vary) => {
    const names = assumptionsOf(requestFor(SLOW_JOB, { vary })).map(([name]) => name);
    expect(VARIABLE_NAMES.filter((name) => !names.includes(name))).toEqual([vary]);
  });

  test("name the scenario's faults and end, if it has them", () => {
    const design = scenario({ horizonMs: 900, faults: [{ type: "crash", target: "A", atMs: 1 }] });
    expect(unusedFields(requestFor(design))).toEqual(["clients", "stock", "faults", "horizonMs"]);
    expect(unusedFields(requestFor(SLOW_JOB))).toEqual(["clients", "stock"]);
  });
});
