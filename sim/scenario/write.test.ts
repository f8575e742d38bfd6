import { expect, test } from "vitest";
import { anyScenario, holds } from "../testing/random-scenarios";
import { library, scenario } from "../testing/scenarios";
import { scenarioSchema } from "./schema";
import { fileOf } from "./write";

const savedAndRead = (original) => scenarioSchema.parse(JSON.parse(JSON.stringify(fileOf(original))));

test("any scenario is read back as it was", () => {
  holds(anyScenario(), (original) => expect(savedAndRead(original)).toEqual(original));
  for (const entry of library) expect(savedAndRead(entry.scenario)).toEqual(entry.scenario);
});

test("defaults are left out", () => {
  expect(
    fileOf(scenario({ clients: { count: 2, overMs: 9 }, seed: 1, shop: { stock: 3, workMs: 100 } })),
  ).toStrictEqual({
    version: 2,
    clients: { count: 2, overMs: 9 },
    shop: { stock: 3 },
    lock: { preset: "token-lua" },
  });
});
