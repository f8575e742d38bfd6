// Users keep files like these. If one no longer opens or gives its verdict, fix the code, never the file.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { unmet } from "../checks/expectation";
import { MILESTONES } from "../names";
import { simulate } from "../run";
import { simulateProgram } from "../testing/programs";
import { allSections } from "./fields";
import { withFix } from "./fix";
import { withPreset } from "./presets";
import { readScenario, validateScenario } from "./read";
import { masterCountOf } from "./recipes";
import { valueAt } from "./shape";
import RELEASED from "./testing/version-1-runs.json";
import { fileOf } from "./write";

const FOLDER = new URL("./testing/version-1/", import.meta.url);
const FILES = readdirSync(FOLDER).map((name) => {
  const text = readFileSync(new URL(name, FOLDER), "utf8");
  return { name, text, file: JSON.parse(text) };
});
const named = (name) => FILES.find((each) => each.name === name);

describe.each(FILES)("$name", ({ text, file }) => {
  test("opens whole", () => {
    expect(readScenario(text).scenario).toMatchObject({ ...file, version: 2 });
  });

  test.each(Object.keys(file.expect))("keeps its verdict under %s", async (preset) => {
    const { verdict } = await simulateProgram(withPreset(readScenario(text).scenario, preset));
    expect(unmet(file.expect[preset], verdict)).toEqual([]);
  });
});

// The table was made by the last release that wrote version 1.
test.each(Object.entries(RELEASED))(
  "%s, saved again, gives the runs that it gave under other locks",
  (name, runs) => {
    const saved = fileOf(readScenario(named(name).text).scenario);
    expect(saved.version).toBe(2);
    for (const [preset, released] of Object.entries(runs)) {
      const { trace, verdict, ignored } = simulate(withPreset(validateScenario(saved).scenario, preset));
      expect({ events: trace.eventCount, sold: verdict.sold, ignored: ignored.length }, preset).toEqual(
        released,
      );
    }
  },
);

test.each(["story.json", "redisson.json"])("the fix of %s keeps its verdict", (name) => {
  const { scenario } = readScenario(named(name).text);
  expect(unmet(scenario.fix.expect, simulate(withFix(scenario)).verdict)).toEqual([]);
});

test("a field that is left out keeps its default", () => {
  const { expect: _, ...spelledOut } = named("defaults.json").file;
  const { scenario } = validateScenario({ version: 1, clients: [{ id: "A" }, { id: "B" }] });
  const nodes = masterCountOf({ ...scenario.lock, preset: "redlock" });
  expect({ ...scenario, lock: { ...scenario.lock, nodes } }).toMatchObject({ ...spelledOut, version: 2 });
});

test("a client's restart, which never took effect, is named as ignored", () => {
  const ignoredIn = (name) => simulate(readScenario(named(name).text).scenario).ignored;
  expect(ignoredIn("mistakes.json")).toContain("faults[3].restartMs");
  expect(ignoredIn("redlock.json")).toEqual([]);
});

test("the files have every field and milestone, so a new one needs a new file", () => {
  const objectsAt = (path) =>
    path.reduce(
      (values, step) => values.flatMap((value) => valueAt(value, [step]) ?? []),
      FILES.map(({ file }) => file),
    );
  // A fix repeats the scenario's sections, and faults share their triggers.
  const sections = allSections().filter(
    ({ path }) => path[0] !== "fix" || path.length === 1 || path.at(-1) === "change",
  );
  const missing = sections.flatMap(({ path, fields, type }) =>
    fields
      .filter((field) => {
        const ofAnyType = type === undefined || field === "atMs" || field === "when";
        const objects = objectsAt(path.filter((step) => step !== 0));
        return !objects.some(
          (object) => Object.hasOwn(Object(object), field) && (ofAnyType || object.type === type),
        );
      })
      .map((field) => [...path, field].join(".")),
  );
  // That preset guards only a sale, which has no effects.
  expect(missing).toEqual(["expect.atomic.effects"]);
  expect(new Set(objectsAt(["faults", "when", "reaches"]))).toEqual(new Set(MILESTONES));
});
