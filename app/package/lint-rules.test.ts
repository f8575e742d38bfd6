// A GritQL rule that has stopped matching passes everything, so each is shown code that it must refuse.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const SETTINGS = [
  "biome.json",
  ".gitignore",
  "layers.grit",
  "sim/determinism.grit",
  "app/words/with-words.grit",
];

const ALLOWED = {
  "sim/search/down.ts": 'import "../run";',
  "sim/kernel/up.test.ts": 'import "../run";',
  "app/web/lab/within.ts": 'import "../real/mode";',
  "app/web/with-words.ts": 'withWords(import("./feature"));',
  "app/words/catalogue.ts": 'addWords("topic", { zh: () => import("./zh/topic") });',
};
const REFUSED = {
  "sim/kernel/up.ts": 'export type { Run } from "../run";',
  "sim/trace/up.ts": 'import "../servers/redis";',
  "sim/real/up-late.ts": 'import("../../app/words");',
  "app/view/poster/up.ts": 'import "../../web/ui/ui.css?raw";',
  "app/api/across.ts": 'import "../web/main";',
  "app/cli/without-words.ts": 'import("./feature");',
  "app/web/hen.ts": 'export type { Egg } from "./egg";',
  "app/web/egg.ts": 'export type { Hen } from "./hen";',
};

test("the linter refuses an import that goes up, across or round, or that does not wait for its words", () => {
  const root = mkdtempSync(join(tmpdir(), "lockstep-lint-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const file of SETTINGS) cpSync(file, join(root, file));
  for (const [file, code] of Object.entries({ ...ALLOWED, ...REFUSED })) {
    mkdirSync(join(root, dirname(file)), { recursive: true });
    writeFileSync(join(root, file), code);
  }
  const biome = [resolve("node_modules/@biomejs/biome/bin/biome"), "lint", "--reporter=github"];
  const { stdout } = spawnSync(process.execPath, biome, { cwd: root, encoding: "utf8" });
  const blamed = Object.keys({ ...ALLOWED, ...REFUSED }).filter((file) => stdout.includes(`${file},`));
  expect(blamed).toEqual(Object.keys(REFUSED));
});
