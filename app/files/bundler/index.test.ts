import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { afterAll, expect, test } from "vitest";
import { SHIPPED_VERSIONS } from "../../../sim/sandbox/versions";
import { simulateProgram } from "../../../sim/testing/programs";
import { eventsOf, scenario } from "../../../sim/testing/scenarios";
import { bundleProgram } from ".";

const HOME = realpathSync(mkdtempSync(join(tmpdir(), "lockstep-bundler-")));
afterAll(() => rmSync(HOME, { recursive: true }));

function project(files) {
  const folder = mkdtempSync(join(HOME, "project-"));
  for (const [name, content] of Object.entries({ "package.json": {}, ...files })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}

/** The first file is the entry. */
const bundled = (files) => bundleProgram(join(project(files), Object.keys(files)[0]));

const PROVIDED = {
  redlock: { __esModule: true, default: "class" },
  redis: { __esModule: true, createClient: 1 },
};

async function defaultOf({ bundle }) {
  const module = { exports: {}, disk: new Map() };
  const body = new (async () => {}).constructor("require", "module", "exports", bundle.code);
  await body((name) => PROVIDED[name] ?? createRequire(import.meta.url)(name), module, module.exports);
  return module.exports.default;
}

const installed = (name, code, manifest = {}) => ({
  [`node_modules/${name}/package.json`]: { name, version: "1.0.0", ...manifest },
  [`node_modules/${name}/index.js`]: code,
});
const HELPER = { "helper.ts": "export const seven: number = 7;" };

test.each([
  ["a local import", { "a.ts": 'import { seven } from "./helper.js"; export default seven;', ...HELPER }],
  [
    "tsconfig paths",
    {
      "src/a.ts": 'export { seven as default } from "@/helper";',
      "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./*"] } } },
      ...HELPER,
    },
  ],
  [
    "JSON",
    { "a.mjs": 'import c from "./c.json" with { type: "json" }; export default c.n;', "c.json": { n: 7 } },
  ],
  [
    "a decorator",
    {
      "a.ts":
        "const more = (f) => () => f() + 1;\nclass A {\n  @more six() { return 6; }\n}\nexport default new A().six();",
    },
  ],
  [
    "a decorator of the older kind",
    {
      "a.ts":
        "const set = (_a, _b, d) => { d.value = () => 7; };\nclass A { @set n() {} }\nexport default new A().n();",
      "tsconfig.json": { compilerOptions: { experimentalDecorators: true } },
    },
  ],
  ["a namespace", { "a.ts": "namespace N { export const n = 7; }\nexport default N.n;" }],
  [
    "sloppy CommonJS",
    {
      "a.cjs": 'if (function () { return this; }()) module.exports = require("./b.cjs");',
      "b.cjs": "module.exports = 7;",
    },
  ],
  ["top-level await", { "a.ts": 'export default (await import("./helper")).seven;', ...HELPER }],
  [
    "the default import of CommonJS",
    { "a.mjs": 'import pkg from "old"; export default pkg.n;', ...installed("old", "exports.n = 7;") },
  ],
  [
    "createRequire",
    {
      "a.mjs":
        'import { createRequire } from "node:module";\nconst require = createRequire(import.meta.url);\nexport default require("old");',
      ...installed("old", "module.exports = 7;"),
    },
  ],
  [
    "a package's optional requires",
    {
      "a.ts": 'export { default } from "picky";',
      ...installed(
        "picky",
        'const never = () => require("pg");\ntry { require("ioredis"); } catch (e) { module.exports = e.code === "MODULE_NOT_FOUND" ? 7 : never(); }',
      ),
    },
  ],
  [
    "a mark and CRLF",
    { "a.ts": '\uFEFF\r\nimport { seven } from "./helper";\r\nexport default seven;', ...HELPER },
  ],
])("bundles %s", async (_, files) => {
  expect(await defaultOf(await bundled(files))).toBe(7);
});

test.each(["a.mjs", "a.ts"])("%s imports what the sandbox provides as Node would", async (name) => {
  const text = `import Redlock from "redlock"; import redis, { createClient } from "redis"; import path from "path"; import "./helper";
    class Own extends Error { static self = Own; }
    export default [Redlock, redis.createClient, createClient, path.posix.sep, import.meta.url, Own.name];`;
  const program = await bundled({ [name]: text, ...HELPER });
  expect(await defaultOf(program)).toEqual(["class", 1, 1, "/", `file:///${name}`, "Own"]);
  expect(program.bundle.shipped).toEqual(["redis", "redlock"]);
});

test("a package is left out only at the version that is shipped, and one plain file stays text", async () => {
  const source = 'import Redis from "ioredis";\nexport default Redis;';
  const at = (version) =>
    bundled({ "src/a.ts": source, ...installed("ioredis", "module.exports = 7;", { version }) });
  expect(await at(SHIPPED_VERSIONS.get("ioredis"))).toEqual({ name: "src/a.ts", source });
  const older = await at("5.0.0");
  expect(older.bundle).toMatchObject({ packages: ["ioredis@5.0.0"], shipped: [] });
  expect(await defaultOf(older)).toBe(7);
});

test("a bundle names the user's files, maps back to them, and tells nothing of the disk", async () => {
  const store = project(installed("old", "module.exports = () => __dirname;"));
  const folder = project({
    "src/a.ts": 'import "old";\nexport { default } from "./b 1";',
    "src/b 1.ts": "\n\nexport default needle();",
  });
  symlinkSync(join(store, "node_modules"), join(folder, "node_modules"));
  const { bundle } = await bundleProgram(join(folder, "src/a.ts"));
  expect(bundle.files.map(({ name }) => name)).toEqual(["src/a.ts", "src/b 1.ts"]);
  expect(JSON.stringify(bundle)).not.toMatch(/lockstep-bundler-|project-/);
  const lines = bundle.code.split("\n");
  const line = lines.findIndex((text) => text.includes("needle"));
  const at = { line: line + 1, column: lines[line].indexOf("needle") };
  expect(originalPositionFor(new TraceMap(bundle.map), at)).toMatchObject({ source: "src/b 1.ts", line: 3 });
});

test("a module reads its own Lua and its package's manifest, and no other file is given away", async () => {
  const program = await bundled({
    "src/a.ts": `import { readFile } from "node:fs/promises"; import old from "old"; import "./lib/b.cjs";
      const own: string = await readFile(new URL("../lua/take.lua", import.meta.url), "utf8");
      export default () => async (work) => { console.log(own, globalThis.beside, await old()); await work(); };`,
    "src/lib/b.cjs": 'globalThis.beside = String(require("fs").readFileSync(__dirname + "/free.lua"));',
    "lua/take.lua": "锁",
    "src/lib/free.lua": "free",
    "lua/secret.lua": "",
    ...installed(
      "old",
      `const { readFile, readFileSync } = require("fs");
      const { version } = JSON.parse(readFileSync(__dirname + "/package.json"));
      module.exports = () => new Promise((done) => readFile(__dirname + "/x/y.lua", "utf8", (_, lua) => done(lua + version)));`,
      { _where: "secret" },
    ),
    "node_modules/old/x/y.lua": "v",
  });
  expect(JSON.stringify(program)).not.toContain("secret");
  const run = await simulateProgram(scenario({ program, lock: { preset: "program" } }));
  expect(eventsOf(run, "output")[0]).toMatchObject({
    text: "锁 free v1.0.0",
    place: { file: "src/a.ts", line: 3 },
  });
});

test.each([
  [
    { "a.ts": 'import "./b";', "b.ts": "\nconst = 1;" },
    { why: "syntax", place: { file: "b.ts", line: 2 } },
  ],
  [
    { "a.cjs": '\nrequire("gone");' },
    { why: "missing-import", specifier: "gone", place: { file: "a.cjs", line: 2 } },
  ],
  [
    {
      "a.ts": "\n\nimport 'outer';",
      ...installed("outer", 'require("inner");'),
      ...installed("inner", 'import "gone";'),
    },
    { why: "missing-import", specifier: "gone", place: { file: "a.ts", line: 3 } },
  ],
  [
    {
      "a.ts": 'import "fast";',
      ...installed("fast", 'require("./fast.node");'),
      "node_modules/fast/fast.node": "",
    },
    { why: "unmodelled", feature: "fast/fast.node", place: { file: "a.ts", line: 1 } },
  ],
])("a failure has the user's file and line: %#", async (files, stop) => {
  await expect(bundled(files)).rejects.toMatchObject(stop);
});
