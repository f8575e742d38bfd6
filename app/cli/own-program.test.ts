import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { readLink } from "../web/share/link";
import { useInstallation } from "./testing/installation";
import { helperThat, LOCK } from "./testing/programs";

const { path, write, run, start } = useInstallation();

const sale = (fields) => ({ version: 2, clients: [{ id: "A" }, { id: "B", startMs: 60 }], ...fields });
const withSource = (source, fields) => sale({ lock: { preset: "program" }, program: { source }, ...fields });

function json(...args) {
  const { status, stdout, stderr } = run([...args, "--json"]);
  return { status, stderr, ...JSON.parse(stdout) };
}

beforeAll(() => {
  write("src/lock.ts", LOCK);
  write("src/helper.ts", helperThat("forgets"));
});

test("a program alone gets a plain sale, and the report says what ran", () => {
  const { status, stdout } = run(["run", "src/lock.ts"]);
  expect(stdout).toMatch(/Program: src\/lock\.ts and src\/helper\.ts.*A +bought.*B +sold out/s);
  expect(status).toBe(0);
});

test("a finding runs from anywhere, and a saved one goes on testing the real file", () => {
  write("tests/.keep", "");
  const found = json(
    "break",
    "src/lock.ts",
    "--kinds",
    "throw",
    "--goal",
    "deadlock",
    "--out",
    "tests/bug.json",
  );
  expect(found).toMatchObject({
    found: true,
    stderr: expect.stringContaining("src/lock.ts and src/helper.ts"),
  });
  expect(JSON.stringify(found.scenario)).not.toContain(path(""));
  expect(JSON.parse(readFileSync(path("tests/bug.json"), "utf8")).program).toEqual({
    file: "../src/lock.ts",
  });

  write("src/helper.ts", helperThat("releases"));
  const { files } = json("check", write("far/away.json", found.scenario), "tests/bug.json");
  write("src/helper.ts", helperThat("forgets"));
  expect(files.map(({ checks }) => checks.map(({ lock, unmet }) => [lock, unmet.length > 0]))).toEqual([
    [["program", false]],
    [["program", true]],
  ]);
});

test("compare sets a program beside presets, in a library's scenario", () => {
  const { stdout } = run([
    "compare",
    "race",
    "--program",
    "src/lock.ts",
    "--locks",
    "program,none",
    "--json",
  ]);
  expect(JSON.parse(stdout).map(({ lock, oversold }) => [lock, oversold])).toEqual([
    ["program", 0],
    ["none", 1],
  ]);
});

test("open leads to a link with the whole program in it", async () => {
  write("dist/web/index.html", "");
  const [address] = await new Promise((resolve) =>
    start(["open", "src/lock.ts", "--no-open", "--port", "0"]).stdout.on("data", (text) => {
      const found = /http:\S+/.exec(text);
      if (found) resolve(found);
    }),
  );
  const [hash] = /#[^"]+/.exec(await (await fetch(address)).text());
  expect(readLink(hash).setup.scenario.program.bundle.files[0]).toEqual({ name: "src/lock.ts", text: LOCK });
});

test.each([
  ["program-syntax", 2, "\nconst = 1;"],
  ["program-missing-import", 2, '\nimport "left-pad";'],
  ["program-no-default-export", 1, "export const setup = () => {};"],
  ["program-setup-gave-no-function", 2, "\nmodule.exports = () => 1;"],
  ["program-setup-never-ends", 2, "\nexport default () => new Promise(() => {});"],
  [
    "program-work-called-twice",
    3,
    "export default () => async (work) => {\n  await work();\n  await work();\n};",
  ],
])("%s has the file and line, and exits with 2", (code, line, text) => {
  const { status, errors } = json("run", write("bad.ts", text));
  expect({ status, errors }).toMatchObject({
    status: 2,
    errors: [{ code, place: { file: "bad.ts", line } }],
  });
  expect(errors[0].message).toMatch(`bad.ts:${line}: `);
});

test("a stop is told in Chinese too", () => {
  const { stderr } = run(["run", write("bad.ts", "const = 1;")], { LOCKSTEP_LANG: "zh" });
  expect(stderr).toMatch(/^bad\.ts:1：程序无法编译/);
});

test.each([
  ["no program", () => ["run", "race", "--lock", "program"], "there is no program"],
  ["two programs", () => ["run", "src/lock.ts", "--program", "src/lock.ts"], "two programs"],
  ["a crowd", () => ["run", write("crowd.json", withSource("", { clients: { count: 17 } }))], "16 services"],
  ["a user's server", () => ["run", "src/lock.ts", "--redis-url", "redis://127.0.0.1:0"], "never runs"],
  ["a check that skips it", () => ["check", "race", "--program", "src/lock.ts"], 'no expect for "program"'],
  [
    "writing over it",
    () => ["break", "race", "--program", "src/lock.ts", "--out", "src/lock.ts"],
    "being read",
  ],
])("refuses %s", (_, args, words) => {
  const { status, stdout, stderr } = run(args());
  expect({ status, text: stdout + stderr }).toEqual({ status: 2, text: expect.stringContaining(words) });
});

test("what was not judged passes no expect", () => {
  const file = write(
    "keyless.json",
    withSource("export default () => (work) => work();", {
      clients: [{ id: "A" }],
      expect: { program: { violations: [] } },
    }),
  );
  for (const args of [
    ["run", file],
    ["check", file],
  ])
    expect(run(args).status, args[0]).toBe(2);
});
