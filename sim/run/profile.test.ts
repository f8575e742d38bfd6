import { expect, test } from "vitest";
import { unmet } from "../checks/expectation";
import { wentWell } from "../checks/mishaps";
import { runProgram, sourceOf, withRedis } from "../testing/programs";
import { summarise, when } from "../testing/scenarios";

const UNJUDGED = ["lost-lock", "wrong-release", "deadlock"];
const CRASH = { faults: [{ type: "crash", target: "A", ...when("A", "read") }] };
const polling = (take, release) =>
  withRedis(`while (!(${take})) await sleep(100); try { await work(); } finally { ${release} }`);

test("a fencing counter, a statistic and a wake-up list are no locks", async () => {
  const { trace, verdict } = await runProgram(
    withRedis(`
      await redis.set("last-request", randomUUID(), "EX", 600);
      while (!(await redis.set("锁:订单", "1", "PX", 2500, "NX"))) await redis.blpop("wake", 1);
      await work({ fence: await redis.incr("fence") });
      await redis.multi().del("锁:订单", "last-request").lpush("wake", "1").pexpire("wake", 100).exec();`),
  );
  expect(trace.header).toMatchObject({ ttlMs: 2500, inferredLock: { keys: ["锁:订单"] } });
  expect(wentWell(verdict)).toBe(true);
});

test("a lock in another database is found, and evicted", async () => {
  const source = sourceOf("token.ts").replace("new Redis(urls[0])", "new Redis(urls[0], { db: 3 })");
  const run = await runProgram(source, {
    faults: [{ type: "evict", target: "m1", ...when("A", "acquired") }],
  });
  expect(run.verdict.violations[0]).toMatchObject({ kind: "lost-lock", reason: "evicted" });
});

test.each([
  ["a count that every try raises", polling(`(await redis.incr("n")) === 1`, `await redis.del("n");`)],
  [
    "a key that is set back to free",
    polling(`(await redis.getset("k", "held")) !== "held"`, `await redis.set("k", "free");`),
  ],
  ["a key of each request's own", polling(`await redis.set(randomUUID(), "1", "PX", 900, "NX")`, "")],
])("%s cannot be followed, so what needs the lock is not judged", async (_, source) => {
  const { verdict } = await runProgram(source, { clients: [{ id: "A" }, { id: "B", startMs: 500 }] });
  expect([verdict.violations, verdict.unjudged, wentWell(verdict)]).toEqual([[], UNJUDGED, false]);
  expect(unmet({ violations: [] }, verdict)).toEqual([{ field: "unjudged", kinds: UNJUDGED }]);
  expect(unmet({ oversold: 0 }, verdict)).toEqual([]);
});

test("a program that uses one of three masters has not lost a majority that it never wanted", async () => {
  const run = await runProgram(sourceOf("token.ts"), { lock: { nodes: 3 } });
  expect(summarise(run)).toMatchObject({ violations: [], unjudged: UNJUDGED });
});

test("a key with no expiry is a deadlock, unless its value has a deadline", async () => {
  const bare = polling(`await redis.setnx("lock", "1")`, `await redis.del("lock");`);
  expect(summarise(await runProgram(bare, CRASH)).violations).toEqual(["deadlock"]);

  const { trace, verdict } = await runProgram(sourceOf("timestamp.mjs"), {
    ...CRASH,
    clients: [{ id: "A" }],
  });
  expect([verdict.violations, verdict.doubt]).toEqual([[], null]);
  expect(trace.header.ttlMs / 3000).toBeCloseTo(1, 1);
});

test("a crash between SETNX and EXPIRE is a deadlock", async () => {
  const source = polling(
    `(await redis.setnx("lock", "1")) && (await redis.expire("lock", 2))`,
    `await redis.del("lock");`,
  );
  const run = await runProgram(source, { faults: [{ type: "crash", target: "A", ...when("A", "granted") }] });
  expect([run.trace.header.ttlMs, summarise(run).violations]).toEqual([2000, ["deadlock"]]);
});

test("the loser of a GETSET, who writes over the winner's value, causes no false violation", async () => {
  const clients = [{ id: "A" }, { id: "B", startMs: 4000 }, { id: "C", startMs: 4002 }];
  const run = await runProgram(sourceOf("timestamp.mjs"), { ...CRASH, clients });
  expect(summarise(run)).toMatchObject({ violations: [], sold: 1, unjudged: UNJUDGED });
});

test("two locks taken in opposite orders are a deadlock", async () => {
  const source = withRedis(`
    const keys = require("node:os").hostname() === "A" ? ["one", "two"] : ["two", "one"];
    for (const key of keys) while (!(await redis.setnx(key, "1"))) await sleep(500);
    await work();
    await redis.del(...keys);`);
  const run = await runProgram(source, { clients: [{ id: "A" }, { id: "B" }] });
  expect(run.verdict.violations.map(({ kind, clients }) => `${kind} ${clients}`)).toEqual([
    "deadlock A",
    "deadlock B",
  ]);
});
