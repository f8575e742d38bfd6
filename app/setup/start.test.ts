import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { engines } from "../../package.json";

// An outer npm passes its settings down, and they would hide those of the project.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => name !== "npm_config_loglevel"),
);
const npm = (...args) => spawnSync("npm", args, { env, encoding: "utf8" });

test("every package runs on the oldest Node that Lockstep allows, so an install warns of none", () => {
  const oldest = `${engines.node.replace(">=", "")}.0`;
  const needs = ":attr(engines, [node])";
  const { stdout } = npm("query", "--package-lock-only", `${needs}:not(:semver(${oldest}, ${needs}))`);
  expect(JSON.parse(stdout).map(({ pkgid }) => pkgid)).toEqual([]);
});

test.each([
  [["--redis-url", "redis://:hunter2@127.0.0.1:0"]],
  [["--redis-url=redis://:hunter2@127.0.0.1:0"]],
])("npm start %j says where -- goes, and does not repeat the password", (args) => {
  const { status, stderr } = npm("start", ...args);
  expect([status, stderr]).toEqual([2, expect.stringContaining("npm start -- --redis-url URL")]);
  expect(stderr).not.toContain("hunter2");
});
