import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { Redis } from "ioredis";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { eventually, isAlive, startListener, watchServers } from "../proxy/testing/harness";
import { useInstallation } from "./testing/installation";

const { write, run, start, path } = useInstallation();

const SOURCE = `
  const Redis = require("ioredis");
  module.exports = ({ urls }) => {
    const redis = new Redis(urls[0]);
    return async (work) => {
      while (!(await redis.set("lock", process.pid, "PX", 60000, "NX"))) await new Promise((wake) => setTimeout(wake, 20));
      await work();
      await redis.del("lock");
    };
  };`;

const saleOf = (program) => ({
  version: 2,
  clients: { count: 2, services: 1 },
  shop: { workMs: 0 },
  lock: { preset: "program" },
  program,
  expect: { program: { sold: 1 } },
});

beforeAll(() => {
  write("lock.cjs", SOURCE);
  write("sale.json", saleOf({ file: "lock.cjs" }));
  symlinkSync(resolve("node_modules/ioredis"), path("node_modules/ioredis"));
});

test("a named program runs for real, and the report says what was not seen", () => {
  const { status, stdout } = run(
    ["check", "sale.json", "--program", "lock.cjs", "--real"],
    watchServers().env,
  );
  expect(stdout).toMatch(/1 of 1 real run of a program on \w+ [\d.]+ agreed/);
  expect(stdout).toContain("Not compared: lost lock, wrong release, and deadlock");
  expect(status).toBe(0);
});

test.each(["SIGINT", "SIGKILL"])(
  "%s leaves no process behind, not even one that is paused",
  async (signal) => {
    const servers = watchServers();
    const faults = [
      { type: "pause", target: "A", durationMs: 60_000, when: { client: "A", reaches: "granted" } },
    ];
    const paused = write("paused.json", { version: 2, clients: [{ id: "A" }], faults });
    const child = start(["run", paused, "--program", "lock.cjs", "--real"], servers.env);
    const [port, password] = await eventually(() =>
      ["port", "requirepass"].map((name) => servers.settingOf("m1", name)),
    );
    const redis = new Redis({ host: "127.0.0.1", port, password }).on("error", () => {});
    onTestFinished(() => redis.disconnect());
    await eventually(async () => expect(await redis.exists("lock")).toBe(1));
    const pid = Number(await redis.get("lock"));
    redis.disconnect();
    expect(isAlive(pid)).toBe(true);
    child.kill(signal);
    await once(child, "exit");
    await eventually(() => {
      servers.expectNothingLeft();
      expect(isAlive(pid)).toBe(false);
    });
  },
);

test("a scenario's own program starts no process", () => {
  const servers = watchServers();
  const inline = write("inline.json", saleOf({ source: SOURCE }));
  const { status, stdout } = run(["check", "sale.json", inline, "--real", "--json"], servers.env);
  const refusal = { code: "unnamed-program", message: expect.stringContaining("--program FILE --real") };
  expect(JSON.parse(stdout).files.map(({ checks }) => checks[0].obstacle)).toMatchObject([refusal, refusal]);
  expect({ status, started: servers.count() }).toEqual({ status: 2, started: 0 });
});

test("no program runs on the Redis that the environment names", async () => {
  const decoy = await startListener();
  const env = { LOCKSTEP_REDIS_URL: `redis://127.0.0.1:${decoy.address().port}` };
  const { status, stdout } = run(["run", "lock.cjs", "--real", "--json"], env);
  expect({ status, code: JSON.parse(stdout).errors[0].code }).toEqual({
    status: 2,
    code: "attached-program",
  });
});
