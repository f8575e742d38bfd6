import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { unmet } from "../checks/expectation";
import { FAULT_KINDS } from "../faults";
import { CLIENT_RESULTS, MILESTONES, PRESETS, SCRIPT_NAMES, VIOLATION_KINDS } from "../names";
import { simulate } from "../run";
import { readScenario } from "./read";
import { scenarioSchema } from "./schema";

const doc = readFileSync(new URL("../../docs/scenario-format.md", import.meta.url), "utf8");

test("the example meets its own expect", () => {
  const example = readScenario(/```json\n(.*?)```/s.exec(doc)[1]).scenario;
  expect(unmet(example.expect.watchdog, simulate(example).verdict)).toEqual([]);
});

test("every name is documented", () => {
  const fields = Object.keys(scenarioSchema.shape).filter((field) => field !== "$schema");
  const names = [
    fields,
    PRESETS,
    FAULT_KINDS,
    SCRIPT_NAMES,
    MILESTONES,
    VIOLATION_KINDS,
    CLIENT_RESULTS,
  ].flat();
  expect(names.filter((name) => !doc.includes(`\`${name}\``))).toEqual([]);
});
