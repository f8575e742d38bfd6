import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { unmet } from "../checks/expectation";
import { simulate } from "../run";
import { scenario } from "../testing/scenarios";
import { FAULT_KINDS } from "./fault-kinds";
import { CLIENT_RESULTS, MILESTONES, PRESETS, SCRIPT_NAMES, VIOLATION_KINDS } from "./names";
import { readScenario } from "./read";
import { scenarioSchema } from "./schema";

const doc = readFileSync(new URL("../../docs/scenario-format.md", import.meta.url), "utf8");
const defaults = scenario();
const SECTIONS = ["shop", "network", "redis", "lock"];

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

test.each(SECTIONS)("every field of %s has a row with its default", (section) => {
  const fields = Object.keys(scenarioSchema.shape[section].def.innerType.shape).filter(
    (field) => field !== "preset",
  );
  for (const field of fields) {
    const cell = new RegExp(`^\\| \`${section}\\.${field}\` +\\| (.*?) +\\|`, "m").exec(doc)?.[1];
    expect(cell, field).toBeDefined();
    const value = defaults[section][field];
    if (value !== undefined) expect(cell.replaceAll("`", ""), field).toBe(JSON.stringify(value));
  }
});
