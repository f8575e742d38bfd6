import { readdirSync, readFileSync } from "node:fs";
import Ajv from "ajv";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { afterEach, expect, test } from "vitest";
import { validateScenario } from "../../sim/scenario/read";
import { scenarioSchema } from "../../sim/scenario/schema";
import { scenarioText } from "../view/reports/regression";
import { setLanguage } from "../words/i18n";
import { editorSchema } from "./json-schema";

const accepts = new Ajv({ strict: true, strictRequired: false }).compile(editorSchema());
const library = readdirSync("public/scenarios").map((name) =>
  parse(readFileSync(`public/scenarios/${name}`, "utf8")),
);

/** The way to every value in a tree. */
const pathsIn = (value, path = []) => [
  path,
  ...(typeof value === "object"
    ? Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))
    : []),
];
const at = (value, path) => path.reduce((inner, key) => inner[key], value);

afterEach(() => setLanguage("en"));

test("accepts every library scenario, and one with nothing but what is required", () => {
  for (const file of [...library, { version: 1, clients: { count: 2 } }]) {
    expect([accepts(file), accepts.errors]).toEqual([true, null]);
  }
});

test("agrees with the reader on changed, missing and unknown fields", () => {
  const hasShape = (file) =>
    scenarioSchema.safeParse(file).success &&
    (file.faults ?? []).every((fault) => "atMs" in fault !== "when" in fault);
  const values = fc.constantFrom(
    undefined,
    null,
    true,
    -1,
    0,
    1.5,
    7,
    1e12,
    "",
    "5",
    "A",
    "read",
    "crash",
    "http://a.test",
    "x".repeat(65),
    [],
    ["A"],
    [["A"], ["B"], ["C"]],
    {},
    { count: 2 },
  );
  const edits = fc
    .constantFrom(...library)
    .chain((file) =>
      fc.tuple(
        fc.constant(file),
        fc.constantFrom(...pathsIn(file).slice(1)),
        fc.option(fc.constantFrom("extra", "atMs", "redlock"), { freq: 2 }),
        values,
      ),
    );
  const verdicts = new Set();
  fc.assert(
    fc.property(edits, ([original, path, newKey, value]) => {
      const copy = structuredClone(original);
      at(copy, path.slice(0, -1))[newKey ?? path.at(-1)] = value;
      const file = JSON.parse(JSON.stringify(copy));
      expect(accepts(file)).toBe(hasShape(file));
      if (!accepts(file)) expect(validateScenario(file).ok).toBe(false);
      verdicts.add(accepts(file));
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(verdicts.size).toBe(2);
});

test.each([
  ["en", /^[A-Za-z]/],
  ["zh", /\p{Script=Han}/u],
])("describes every field in %s", async (language, script) => {
  await setLanguage(language);
  const schema = editorSchema();
  const fields = pathsIn(schema).filter((path) => path.at(-2) === "properties");
  expect(fields.length).toBeGreaterThan(100);
  for (const path of fields) {
    expect(at(schema, path).description, path.join(".")).toMatch(script);
    // A message that is missing comes back as its key.
    expect(at(schema, path).description).not.toMatch(/^schema\./);
  }
});

test("tells an option's default, and the presets that have it", () => {
  expect(editorSchema().properties.lock.properties.checkValidity).toMatchObject({
    default: true,
    description: expect.stringContaining("Only for redlock."),
  });
});

test("$schema is accepted, and is still there when the scenario is saved", () => {
  const file = { $schema: "./scenario.schema.json", ...library[0] };
  expect(accepts(file)).toBe(true);
  expect(JSON.parse(scenarioText(validateScenario(file).scenario)).$schema).toBe(file.$schema);
});
