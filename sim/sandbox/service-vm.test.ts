import fc from "fast-check";
import { expect, test } from "vitest";
import { compileSource } from "./compile";
import { openSandbox } from "./open";
import { START_MS, TestService } from "./testing/service";

const sent = (service) => service.all("write").map(({ bytes, request }) => [bytes, request]);
const waits = (service) => service.all("await").map(({ place }) => place.line);

const IOREDIS = `import Redis from "ioredis";`;

test.each([
  [
    "redlock",
    `import Redlock from "redlock"; const lock = (redis, work) => new Redlock([redis]).using(["key"], 4000, work);`,
  ],
  [
    "@sesamecare-oss/redlock",
    `import { Redlock } from "@sesamecare-oss/redlock"; const lock = (redis, work) => new Redlock([redis]).using(["key"], 4000, work);`,
  ],
  [
    "redis-semaphore",
    `import { Mutex } from "redis-semaphore"; const lock = async (redis, work) => { const mutex = new Mutex(redis, "key"); await mutex.acquire(); await work(); await mutex.release(); };`,
  ],
])("%s takes its lock through ioredis, works and releases", async (_name, code) => {
  const service = await TestService.of(`${IOREDIS} ${code}
    export default ({ urls }) => { const redis = new Redis(urls[0]); return (work) => lock(redis, work); };`);
  expect(service.all("connect")).toMatchObject([{ host: "m1", port: 6379 }]);
  service.outputs = [];
  service.request(7).wait(100);
  const kinds = ["write", "work", "settled"];
  expect(service.outputs.filter(({ kind }) => kinds.includes(kind))).toMatchObject(
    ["write", "work", "write", "settled"].map((kind) => ({ kind, request: 7 })),
  );
  expect(service.all("settled")[0].thrown).toBeUndefined();
});

test("node-redis connects in its setup, and its commands are their requests'", async () => {
  const service = await TestService.of(`import { createClient } from "redis";
    export default async () => { const redis = await createClient({ url: process.env.REDIS_URL }).connect();
      return async () => console.log(await redis.set("锁", "1")); };`);
  service.outputs = [];
  expect(service.request(3).logs).toEqual(["OK"]);
  expect(service.all("write")).toMatchObject([
    { bytes: "*3\r\n$3\r\nSET\r\n$3\r\n\xe9\x94\x81\r\n$1\r\n1\r\n", request: 3, place: { line: 3 } },
  ]);
});

test("after a reset, ioredis connects again and resends what was not answered", async () => {
  const service = await TestService.of(`${IOREDIS} export default () => {
    const redis = new Redis().on("error", ({ code }) => console.log(code));
    return async () => console.log(await redis.set("key", "1")); };`);
  const { answer } = service;
  service.answer = () => undefined;
  service.request(0).tell({ kind: "closed", socket: 1, isReset: true });
  service.answer = answer;
  expect(service.wait(1000).logs).toEqual(["ECONNRESET", "OK"]);
  expect(service.all("write").filter(({ bytes }) => bytes.includes("key"))).toMatchObject([
    { socket: 1 },
    { socket: 2 },
  ]);
});

test.each([
  ["is reset", [{ kind: "closed", socket: 1, isReset: true }], "", "error close"],
  ["is closed by the server", [{ kind: "closed", socket: 1, isReset: false }], "", "end close"],
  ["is ended", [], "socket.end()", "finish end close"],
  ["is destroyed", [], "socket.destroy()", "close"],
  ["is idle", [], "socket.setTimeout(50)", "timeout"],
])("a socket that %s tells of it as Node's does", async (_name, inputs, code, events) => {
  const service =
    await TestService.of(`module.exports = () => { const socket = require("net").connect(6379, "m2");
    for (const type of "connect error end finish timeout close".split(" ")) socket.on(type, () => console.log(type));
    return () => { ${code} }; };`);
  service.request(0).tell(...inputs);
  expect(service.wait(50).logs.join(" ")).toBe(`connect ${events}`);
});

test("an address that was looked up leads to its name", async () => {
  const service = await TestService.of(`module.exports = async () => {
    require("tls").connect({ port: 6380, host: (await require("dns").promises.lookup("m2")).address }); return () => {}; };`);
  expect(service.all("connect")).toMatchObject([{ host: "m2", port: 6380 }]);
});

test("each request keeps its own name, through any mix of awaits, callbacks and shared promises", async () => {
  const STEPS = {
    value: "await 1",
    timer: "await new Promise((done) => setTimeout(done, 1 + Math.random() * 5))",
    shared:
      "await (shared ??= new Promise((done) => setTimeout(done, 3)).finally(() => { shared = undefined; }))",
    rejection: "try { await Promise.reject(); } catch {}",
    chain: "await Promise.resolve().then(say).finally(say)",
    callbacks: "await new Promise((done) => process.nextTick(() => setImmediate(() => done(say()))))",
  };
  const cases = Object.entries(STEPS).map(([name, code]) => `if (step === "${name}") { ${code}; }`);
  const service = await TestService.of(`let count = 0, shared, plan = [];
    module.exports = () => { require("net").connect(1).on("data", (data) => { plan = JSON.parse(data); });
      return async () => { const own = count++, say = () => console.log(own);
        for (const step of plan) { ${cases.join(" ")} say(); } }; };`);
  const snapshot = service.vm.save();
  const plans = fc.array(fc.constantFrom(...Object.keys(STEPS)), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(plans, (plan) => {
      service.vm.restore(snapshot);
      const run = new TestService(service.vm).tell({
        kind: "data",
        socket: 1,
        bytes: JSON.stringify(plan),
        request: null,
      });
      const logs = run.request(0, 1, 2).wait(100).all("log");
      expect(run.all("settled")).toHaveLength(3);
      expect(logs.map(({ request }) => String(request))).toEqual(run.logs);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("what cannot be followed is nobody's", async () => {
  const service = await TestService.of(`module.exports = () => { const socket = require("net").connect(1);
    return eval("async () => { await 1; socket.write('a'); }"); };`);
  expect(sent(service.request(0))).toEqual([["a", null]]);
});

test("a request waits at its innermost line, and inside a library at the line that called it", async () => {
  const service = await TestService.of(`${IOREDIS} import Redlock from "redlock";
    const pause = () =>
      new Promise((done) => setTimeout(done, 10));
    export default () => { const redlock = new Redlock([new Redis()]);
      return (work) => redlock.using(["key"], 4000, async () => {
        const worked = work();
        await pause();
        await worked;
      }); };`);
  service.workMs = 5000;
  expect(waits(service.request(0).wait(5000))).toEqual([5, 3, 8, 5]);
});

test("work is given its fence and signal, and fails as it is told to", async () => {
  const service = await TestService.of(
    `module.exports = () => (work) => work({ fence: "7", signal: AbortSignal.timeout(50) });`,
  );
  const check = { kind: "check-signal", request: 0 };
  expect(service.request(0).tell(check).all("aborted")).toEqual([]);
  expect(service.wait(50).tell(check).all("aborted")).toHaveLength(1);
  service.tell({ kind: "worked", request: 0, failure: "fenced" });
  expect(service.all("work")).toEqual([{ kind: "work", request: 0, fence: 7, hasSignal: true }]);
  expect(service.all("settled")[0].thrown.text).toBe("Error: fenced");
});

test.each([
  ["setTimeout(() => { throw new Error('no'); })", "uncaughtException"],
  ["void Promise.reject(new Error('no'))", "unhandledRejection"],
  ["void Promise.reject(new Error('no'))", "uncaughtException"],
])("%s ends the process, unless %s is listened for", async (code, event) => {
  const program = (first) =>
    `${first}; module.exports = () => () => { setTimeout(console.log, 5, "alive");\n ${code} };`;
  const ended = (await TestService.of(program(""))).request(0).wait(10);
  expect(ended.outputs.at(-1)).toEqual({
    kind: "exit",
    thrown: { text: "Error: no", place: { file: "lock.ts", line: 2 } },
  });
  const kept = await TestService.of(program(`process.on("${event}", (error) => console.log(error))`));
  expect(kept.request(0).wait(10).logs).toEqual(["Error: no", "alive"]);
});

test("nothing runs after process.exit", async () => {
  const service = await TestService.of(
    `module.exports = () => () => { try { process.exit(1); } finally { console.log("no"); } };`,
  );
  expect(service.request(0, 1).outputs.slice(1)).toMatchObject([
    { kind: "exit", thrown: { text: "process.exit(1)" } },
  ]);
});

test("the clocks are the run's, in UTC", async () => {
  const service = await TestService.of(`module.exports = () => () =>
    console.log(Date.now(), new Date().getHours(), performance.now(), process.hrtime.bigint(), process.hrtime([1, 0]).join());`);
  expect(service.wait(1500).request(0).logs).toEqual([`${START_MS + 1500} 0 1500 1500000000 0,500000000`]);
});

test("draws follow the service and the seed, and a snapshot runs the same in any VM", async () => {
  const source = `const loaded = Math.random(); module.exports = () => () =>
    console.log(loaded, process.pid, require("os").hostname(), crypto.randomUUID(), Math.random());`;
  const { vms } = await openSandbox(compileSource(source), 3);
  const [a, b] = ["A", "B"].map((name, at) => new TestService(vms[at]).setUp(name).vm.save());
  const drawn = (vm, snapshot, seed) => {
    vm.restore(snapshot);
    return new TestService(vm)
      .tell({ kind: "begin", seed, findsPlaces: false })
      .request(0)
      .logs[0].split(" ");
  };
  const first = drawn(vms[0], a, 1);
  const alike = (other) => other.map((word, at) => word === first[at]);
  expect(drawn(vms[2], a, 1)).toEqual(first);
  expect(alike(drawn(vms[0], a, 2))).toEqual([true, true, true, false, false]);
  expect(alike(drawn(vms[0], b, 1))).not.toContain(true);
  vms[1].restore();
  expect(drawn(vms[1], new TestService(vms[1]).setUp("A").vm.save(), 1)).toEqual(first);
});
