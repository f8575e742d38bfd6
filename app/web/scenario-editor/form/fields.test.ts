import { expect, test } from "vitest";
import { scenarioSchema } from "../../../../sim/scenario/schema";
import { fieldHelp } from "../../../words/edit";
import {
  CLIENT_FIELDS,
  CROWD_FIELDS,
  FAULT_FIELDS,
  RUN_FIELDS,
  sectionFields,
  WHEN_FIELDS,
  withValue,
} from "./fields";

const SECTIONS = ["lock", "shop", "network", "redis"];
const namesOf = (fields) => fields.map(({ name }) => name);
const everyField = (section) => Object.values(sectionFields(["watchdog"], section)).flat();

test.each(SECTIONS)("the form offers every field of %s", (section) => {
  const known = Object.keys(scenarioSchema.shape[section].def.innerType.shape);
  expect(namesOf(everyField(section)).sort()).toEqual(known.sort());
});

test("every field has a line of help, and every fault a form", () => {
  const groups = [
    ...SECTIONS.map((section) => [[section], everyField(section)]),
    [[], RUN_FIELDS],
    [["clients"], [...CLIENT_FIELDS, ...CROWD_FIELDS]],
    [["faults"], ["type", "atMs", "from", "to"].map((name) => ({ name }))],
    [["faults", "when"], WHEN_FIELDS],
  ];
  const paths = groups.flatMap(([at, fields]) => fields.map(({ name }) => [...at, name]));
  expect(paths.filter((path) => fieldHelp(path) === undefined)).toEqual([]);
  expect(FAULT_FIELDS.size).toBe(9);
});

test("a field that several faults share has help of its own in each", () => {
  const helps = [...FAULT_FIELDS].flatMap(([type, fields]) =>
    fields
      .filter(({ name }) => !["atMs", "from", "to"].includes(name))
      .map(({ name }) => fieldHelp(["faults", 0, name], type)),
  );
  expect(helps).not.toContain(undefined);
  expect(new Set(helps).size).toBe(helps.length);
  expect(fieldHelp(["faults", 0, "durationMs"], "pause")).not.toContain("partition");
});

test("an option is set apart under a preset that lacks it", () => {
  const lacking = (preset) => namesOf(sectionFields([preset], "lock").lacking);
  expect(lacking("watchdog")).toContain("nodes");
  expect(lacking("redlock")).not.toContain("nodes");
});

test("withValue copies, and leaves an undefined field out", () => {
  const whole = { list: [{ a: 1, b: 2 }] };
  expect(withValue(whole, ["list", 0, "a"], undefined)).toStrictEqual({ list: [{ b: 2 }] });
  expect(whole.list[0].a).toBe(1);
});
