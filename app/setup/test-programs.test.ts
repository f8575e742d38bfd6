import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";

const OTHER_SERVERS = { LOCKSTEP_REDIS_8_SERVER: process.execPath, LOCKSTEP_VALKEY_SERVER: process.execPath };

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "lockstep-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs the set-up where PATH has nothing but the given shell scripts. */
function setUp(scripts, { env = {}, uid = 1000 } = {}) {
  const folder = temporaryFolder();
  for (const [name, script] of Object.entries(scripts)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const asUser = `--import=data:text/javascript,process.getuid=()=>${uid}`;
  return spawnSync(process.execPath, [asUser, "app/setup/test-programs.mjs"], {
    env: {
      PATH: folder,
      PLAYWRIGHT_BROWSERS_PATH: folder,
      LOCKSTEP_TEST_CACHE: temporaryFolder(),
      ...OTHER_SERVERS,
      ...env,
    },
    encoding: "utf8",
  });
}

const APT_GET = 'echo "apt-get $*"; [ "$1" = update ] || /bin/cp "$0" "$PATH/$4"';

test("programs on PATH or in a setting need no install", () => {
  const quiet = { status: 0, stderr: "" };
  expect(
    setUp({ "redis-server": "", "google-chrome": "", firefox: "", "apt-get": APT_GET }, { uid: 0 }),
  ).toMatchObject(quiet);
  const env = {
    LOCKSTEP_REDIS_SERVER: "valkey-server",
    LOCKSTEP_CHROMIUM: process.execPath,
    LOCKSTEP_FIREFOX: process.execPath,
  };
  expect(setUp({ "valkey-server": "" }, { env })).toMatchObject(quiet);
});

test("a setting that names no program is reported, not passed over", () => {
  const { status, stderr } = setUp(
    { "redis-server": "", chromium: "" },
    { env: { LOCKSTEP_CHROMIUM: "chrom" } },
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining("LOCKSTEP_CHROMIUM is set to chrom,")]);
});

test("root gets Debian's packages", () => {
  const { status, stderr } = setUp({ "apt-get": APT_GET }, { uid: 0 });
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(
      /install .* redis-server\n.*install .* chromium chromium-headless-shell fonts-noto-cjk\n.*install .* firefox-esr\n/s,
    ),
  ]);
}, 30_000);

test("the headless shell alone is not enough", () => {
  const rest = { "redis-server": "", "chromium-headless-shell": "", firefox: "" };
  const { status, stderr } = setUp({ ...rest, "apt-get": APT_GET }, { uid: 0 });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/install .* chromium /)]);
}, 30_000);

test.each([
  ["apt-get", "sudo apt-get install redis-server"],
  ["brew", "brew install redis"],
])("a user with %s is told the one command to run", (manager, command) => {
  const { status, stderr } = setUp({ [manager]: "echo ran the manager" });
  expect([status, stderr]).toEqual([1, expect.stringContaining(`run:\n\n  ${command}\n`)]);
  expect(stderr).not.toContain("ran the manager");
});

describe("Redis 8 and Valkey", () => {
  const REST = { "redis-server": "", chromium: "", firefox: "" };
  const env = { LOCKSTEP_REDIS_8_SERVER: "", LOCKSTEP_VALKEY_SERVER: "" };

  test("come from conda-forge", () => {
    const micromamba = 'echo "$*"; /bin/mkdir -p "$5/bin"; /bin/cp "$0" "$5/bin/$(/usr/bin/basename "$5")"';
    const { status, stderr } = setUp({ ...REST, micromamba }, { env });
    expect([status, stderr]).toEqual([
      0,
      expect.stringMatching(/conda-forge redis-server>=8.*conda-forge valkey-server/s),
    ]);
  });

  test("are asked for by their setting and their command where nothing can install them", () => {
    const { status, stderr } = setUp(REST, { env });
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/Set LOCKSTEP_REDIS_8_SERVER .* {2}micromamba create/s),
    ]);
  });
});
