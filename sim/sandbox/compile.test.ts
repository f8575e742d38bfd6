import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { expect, test } from "vitest";
import { compileSource } from "./compile";

const AsyncFunction = (async () => {}).constructor;
const PACKAGES = { bare: { __esModule: true, make: () => "made" }, plain: () => "called" };

async function exportsOf(text, name) {
  const module = { exports: {} };
  const body = new AsyncFunction("require", "module", "exports", compileSource(text, name).code);
  await body((specifier) => PACKAGES[specifier], module, module.exports);
  return module.exports;
}

test.each([
  ["TypeScript", "enum Unit { S = 1000 }\nconst ms: number = Unit.S;\nexport default ms;", 1000],
  ["top-level await", "export default await Promise.resolve(7);", 7],
  ["a default import of CommonJS", 'import call from "plain";\nexport default call();', "called"],
  ["a default import where there is none", 'import all from "bare";\nexport default all.make();', "made"],
  ["import.meta", "export default import.meta.url;", "file:///lock.ts"],
  ["a mark, a shebang and CRLF", "\uFEFF#!/usr/bin/env node\r\nexport default `a\r\nb`;", "a\nb"],
])("compiles %s", async (_, text, value) => {
  expect((await exportsOf(text)).default).toBe(value);
});

test("an ES module is strict, and CommonJS only if it says so", async () => {
  const isStrict = "(function () { return this === undefined; })()";
  expect(await exportsOf(`export default ${isStrict}`)).toEqual({ default: true });
  expect(await exportsOf(`module.exports = ${isStrict}`, "lock.cjs")).toBe(false);
  expect(await exportsOf(`"use strict"; module.exports = ${isStrict}`, "lock.cjs")).toBe(true);
});

test("the map leads back to the line as it was written", () => {
  const { code, map } = compileSource("type T = 1;\n\nexport default needle;", "mine.ts");
  const lines = code.split("\n");
  const line = lines.findIndex((text) => text.includes("needle"));
  const at = { line: line + 1, column: lines[line].indexOf("needle") };
  expect(originalPositionFor(new TraceMap(map), at)).toMatchObject({ source: "mine.ts", line: 3 });
});

test.each([
  "const a = 1;\nconst = 2;",
  "export default () => {\n  return (work) => work(;\n};",
  "export default ({ urls }: Setup): Lock => (work: () => void, at = now()) => {\n  work(1 2);\n};",
  "const first = <T>(all: T[]) => {\n  all[0 1];\n};",
  "const a = 1;\nfoo(a): 2;",
  "run(KEY, (signal) => {\n  const = 2;\n});",
  "const f = (a) => a;\nf(1 2);\nconst g = (b) => { const = 3 };",
])("a syntax error has its line: %j", (text) => {
  expect(() => compileSource(text)).toThrow(
    expect.objectContaining({ why: "syntax", place: { file: "lock.ts", line: 2 } }),
  );
});
