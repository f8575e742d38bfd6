import { expect, test } from "vitest";
import { check, loadScenario, search, simulate } from ".";

const unlocked = (note) => ({
  version: 2,
  clients: [{ id: "A" }, { id: "B" }],
  lock: { preset: "program" },
  program: { source: `export default () => (work) => work(); // ${note}` },
  expect: { program: { oversold: 0 } },
});

const withCode = (code) =>
  expect.objectContaining({ name: "InputError", problems: [expect.objectContaining({ code })] });

test("a program runs synchronously once it is loaded, for as long as the caller has it", async () => {
  expect(() => simulate(unlocked("first"))).toThrow(withCode("program-not-loaded"));
  const first = await loadScenario(unlocked("first"));
  for (const note of ["second", "third", "fourth"]) await loadScenario(unlocked(note));
  expect(() => simulate(unlocked("first"))).toThrow(withCode("program-not-loaded"));
  expect(simulate({ ...first, clients: { count: 3 } })).toMatchObject({ lock: "program", oversold: 2 });
  expect(check(first)).toMatchObject([{ lock: "program", unmet: [expect.stringContaining("oversold")] }]);
});

test("a search loads for itself, and says whose text its finding holds", async () => {
  const { found, notes } = await search(unlocked("searched"));
  expect({ found, note: notes.at(-1) }).toEqual({ found: true, note: expect.stringContaining("lock.ts") });
});

test("a program that cannot be used is bad input", async () => {
  await expect(loadScenario("nowhere.ts")).rejects.toThrow(withCode("program-no-file"));
  await expect(loadScenario({ ...unlocked(""), program: {} })).rejects.toThrow(withCode("program-form"));
  await expect(loadScenario(unlocked("\n}"))).rejects.toThrow(withCode("program-syntax"));
});
