import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import { programAgreementOf } from "../../sim/real/program-agreement";
import { explain } from "../../sim/story/why/explain";
import { eventsOf, scenario, summarise, when } from "../../sim/testing/scenarios";
import { Session } from "../proxy/session";
import { isAlive, setEnv, startListener, watchServers } from "../proxy/testing/harness";
import { runProgramForReal } from "./run";
import { timeForReal } from "./timed";

const FOLDER = mkdtempSync(join(tmpdir(), "lockstep-test-"));
symlinkSync(resolve("node_modules"), join(FOLDER, "node_modules"));
afterAll(() => rmSync(FOLDER, { recursive: true }));

/** `body` is one request's. What it throws is how it tells the test what it saw. */
function programWith(body, fields, url) {
  const source = `
    import Redis from "ioredis";
    const redis = new Redis(${url ? JSON.stringify(url) : "process.env.REDIS_URL"}).on("error", () => {});
    const take = (ttlMs: number) => redis.set("lock", "1", "PX", ttlMs, "NX");
    export default () => async (work) => { ${body} };`;
  const file = join(mkdtempSync(join(FOLDER, "program-")), "lock.ts");
  writeFileSync(file, source);
  return [scenario({ lock: { preset: "program" }, program: { source }, ...fields }), file];
}

const toldIn = (run) => eventsOf(run, "output").map(({ text }) => JSON.parse(text));

test("a pause stops the whole process, a clock jump moves its Date, and nothing is left", async () => {
  const servers = watchServers();
  setEnv(servers.env);
  const ids = ["A", "B"];
  // Whichever is first, the other has over a second in which to take its lock.
  const result = await timeForReal(
    ...programWith(
      `while (!(await take(400))) await new Promise((wake) => setTimeout(wake, 20));
      let [lastMs, gapMs] = [performance.now(), 0];
      const look = () => ([lastMs, gapMs] = [performance.now(), Math.max(gapMs, performance.now() - lastMs)]);
      setInterval(look, 10);
      await work();
      look();
      throw JSON.stringify({ gapMs, nowMs: +new Date(), env: Object.keys(process.env), pid: process.pid });`,
      {
        clients: ids.map((id) => ({ id })),
        shop: { workMs: 0 },
        faults: ids.flatMap((target) => [
          { type: "pause", target, durationMs: 1500, ...when(target, "writing") },
          { type: "clock-jump", target, byMs: -3_600_000, ...when(target, "acquired") },
        ]),
      },
    ),
  );
  expect(summarise(result.real)).toMatchObject({ violations: ["lost-lock", "overlap", "oversell"], sold: 2 });
  expect(programAgreementOf(result)).toMatchObject({ notCompared: [], differences: [] });
  expect(result.wallMs).toBeGreaterThan(1500);
  const told = toldIn(result.real);
  expect(new Set(told.map(({ pid }) => pid)).size).toBe(2);
  for (const { gapMs, nowMs, env, pid } of told) {
    expect(gapMs).toBeGreaterThan(400);
    expect(Date.now() - nowMs).toBeGreaterThan(3_600_000);
    // macOS gives every process one of its own.
    expect(env.filter((name) => !name.startsWith("__CF"))).toEqual(["REDIS_URL"]);
    expect(isAlive(pid)).toBe(false);
  }
  servers.expectNothingLeft();
});

test.each([
  ["a dropped grant is refused by its own key", { type: "drop", from: "m1", to: "A" }, null],
  ["a master that dies at the grant takes it along", { type: "crash", target: "m1" }, "OK"],
])("the client sends its command again, and %s", async (_, fault, reply) => {
  const { real } = await timeForReal(
    ...programWith(
      `const reply = await take(600_000);
      if (!reply && (await redis.incr("refusals")) > 1) return;
      await work();
      throw JSON.stringify(reply);`,
      {
        clients: [{ id: "A" }],
        shop: { workMs: 0 },
        redis: { replicas: 1, failoverMs: 20 },
        faults: [{ ...fault, ...when("A", "granted") }],
      },
    ),
  );
  expect(toldIn(real)).toEqual([reply]);
});

const PLAIN = 'if (!(await take(600_000))) return; await work(); await redis.del("lock");';

test("a crash at deleting strikes before the request has its answer", async () => {
  const faults = [{ type: "crash", target: "A", ...when("A", "deleting") }];
  const { real } = await timeForReal(
    ...programWith(PLAIN, { clients: [{ id: "A" }], shop: { workMs: 0 }, faults }),
  );
  expect(summarise(real)).toMatchObject({ sold: 1, clients: { A: "crashed" }, missed: [] });
  // No run is long enough to see whether that lock comes free.
  expect(real.verdict).toMatchObject({ unjudged: ["deadlock"], doubt: "lock-taken" });
});

// Whichever buyer is refused removes the lock of the other, which has over a second of work left.
const CARELESS = `
  await redis.select(3);
  const take = "return redis.call('EXISTS', 'löck') == 0 and redis.call('HSET', 'löck', ARGV[1], 1)";
  if (await redis.eval(take, 0, Math.random())) await work();
  else await new Promise((wake) => setTimeout(wake, 300));
  await redis.del("löck");`;

test("the lock is followed in any type and database, unless requests share a process", async () => {
  const runWith = async (service) => {
    const fields = { clients: ["A", "B"].map((id) => ({ id, service })), shop: { workMs: 1500 } };
    return (await timeForReal(...programWith(CARELESS, fields))).real;
  };
  const [run, { verdict: together }] = await Promise.all([runWith(undefined), runWith("S")]);
  const apart = run.verdict;
  expect(apart).toMatchObject({
    violations: [{ kind: "wrong-release" }, { kind: "lost-lock", reason: "deleted" }],
    unjudged: [],
  });
  // Causes are read from commands, so none must be made up without them.
  expect(apart.violations.flatMap((violation) => explain(run, violation))).toEqual([]);
  expect(together).toMatchObject({ violations: [], unjudged: ["lost-lock", "wrong-release", "deadlock"] });
});

test.concurrent.each([
  ["a replica that has the key", { replicas: 1, failoverMs: 20, replicationMs: 0 }, undefined, []],
  ["a replica that lags", { replicas: 1, failoverMs: 20, replicationMs: 5000 }, undefined, ["failover"]],
  ["a restart from disk", { persistence: "always" }, 20, []],
  ["an empty restart", { persistence: "none" }, 20, ["restart"]],
])("the lock is followed through %s", async (_, redis, restartMs, reasons) => {
  const faults = [{ type: "crash", target: "m1", restartMs, ...when("A", "writing") }];
  const fields = {
    clients: [{ id: "A" }],
    network: { latencyMs: 100 },
    lock: { preset: "program", timeoutMs: 9000 },
  };
  const { real } = await timeForReal(...programWith(PLAIN, { ...fields, redis, faults }));
  expect(real.verdict).toMatchObject({ violations: reasons.map((reason) => ({ reason })), unjudged: [] });
});

test("a hard-coded address and password lead to the run's own master", async () => {
  const decoy = await startListener();
  const url = `redis://:secret@127.0.0.1:${decoy.address().port}`;
  const { real } = await timeForReal(...programWith(PLAIN, { clients: [{ id: "A" }] }, url));
  expect(real.verdict).toMatchObject({ sold: 1, unjudged: [] });
  expect(decoy.visits).toBe(0);
});

test("a run that is stopped has no verdict, and leaves nothing", async () => {
  const servers = watchServers();
  setEnv(servers.env);
  const [chosen, file] = programWith(PLAIN, { shop: { workMs: 50_000 } });
  const session = new Session(undefined);
  const onProgress = () => session.end({ code: "proxy-stopped" });
  expect(await runProgramForReal(chosen, { file, session, onProgress })).toEqual({ code: "proxy-stopped" });
  servers.expectNothingLeft();
});

test("a fault inside a server is refused", async () => {
  const faults = [{ type: "clock-jump", target: "m1", byMs: 1, atMs: 0 }];
  await expect(timeForReal(...programWith(PLAIN, { faults }))).rejects.toThrow("clock-jump");
});
