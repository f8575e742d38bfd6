import { createRequire } from "node:module";
import { format } from "node:util";
import { expect, test } from "vitest";
import { TestService } from "./testing/service";

/** The bodies of async functions, which log the same in the sandbox as in the Node that runs the tests. */
const CASES = {
  "ticks, promises and immediates": `
    setImmediate(() => { log("immediate 1"); process.nextTick(log, "its tick"); Promise.resolve("its job").then(log); });
    clearImmediate(setImmediate(log, "cleared"));
    setImmediate(() => setImmediate(log, "immediate 3"));
    setImmediate(log, "immediate 2");
    Promise.resolve().then(() => { log("job 1"); process.nextTick(log, "tick from a job"); }).then(() => log("job 4"));
    queueMicrotask(() => log("job 2"));
    process.nextTick(() => { log("tick 1"); process.nextTick(log, "tick 2"); });
    await null;
    log("job 3");
    for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);`,
  "awaits among other jobs": `
    let chain = Promise.resolve();
    for (let job = 0; job < 16; job++) chain = chain.then(() => log(job));
    await (0, Promise.resolve()); log("promise");
    await { then: (resolve) => resolve() }; log("thenable");
    await (async () => Promise.resolve())(); log("returned promise");
    try { await Promise.reject(1); } catch { log("rejection"); }
    for await (const item of (async function* () { yield "generator"; })()) log(item);
    for await (const item of [Promise.resolve("array")]) log(item);
    await chain;`,
  timers: `
    const timers = require("timers/promises");
    log([0, -1, NaN, "7", undefined].map((delay) => setTimeout(() => {}, delay)._idleTimeout));
    clearTimeout(+setTimeout(log, 1, "cleared by its number"));
    log(setTimeout(() => {}).unref().hasRef(), await timers.setTimeout(2, "slept"));
    let turns = 0;
    await new Promise((done) => setInterval(function () { if (++turns === 3) done(clearInterval(this)); }, 1));
    await new Promise((done) => { const again = setTimeout(() => (++turns < 5 ? again.refresh() : done()), 1); });
    for await (const value of timers.setInterval(1, "turn")) if (log(value) ?? ++turns === 7) break;
    log(turns, await require("util").promisify(setTimeout)(1, "promisified"));`,
  aborting: `
    const controller = new AbortController();
    const any = AbortSignal.any([controller.signal]);
    controller.signal.onabort = (event) => log(event.type);
    const sleep = require("timers/promises").setTimeout(9999, 0, { signal: any });
    const heard = require("events").once(new (require("events"))(), "never", { signal: any });
    controller.abort("why");
    for (const { reason } of await Promise.allSettled([sleep, heard])) log(reason.name, reason.code, reason.cause);
    const timeout = AbortSignal.timeout(1);
    await require("events").once(timeout, "abort");
    log(new CustomEvent("a", { detail: 1 }).detail, new CustomEvent("b").detail);
    log(timeout.reason.name, AbortSignal.abort().reason.message);`,
  AsyncLocalStorage: `
    const storage = new (require("async_hooks").AsyncLocalStorage)();
    const shared = new Promise((resolve) => storage.run("resolver", () => setImmediate(resolve)));
    const follow = async () => {
      for (const awaited of [1, shared, { then: (resolve) => shared.then(resolve) }]) { await awaited; log(storage.getStore()); }
      await Promise.reject().catch(() => log(storage.getStore()));
      for await (const _ of [1]) log(storage.getStore());
      await new Promise((done) => process.nextTick(() => done(log(storage.getStore()))));
      storage.exit(() => log(storage.getStore()));
    };
    await Promise.all([storage.run("a", follow), storage.run("b", follow)]);
    log(storage.getStore());`,
  Buffer: `
    const text = Buffer.from("a锁\\u{1F512}\\xff\\ud800");
    for (const encoding of ["hex", "base64", "base64url", "latin1", "utf8"])
      log(text.toString(encoding), Buffer.from(text.toString(encoding), encoding).equals(text));
    log(Buffer.byteLength("锁"), text.toString("utf8", 1, 4), text.toString("utf8", -1, 1), text.toString("utf8", 0, -1));
    for (const range of [[], [1], [-2], [2, 1], [1, -1], [0, 99], [-99, 2], [1.5, 3.5], [null]]) log(text.subarray(...range).toString("hex"));
    log(Buffer.isBuffer(text.slice(1)), Buffer.from("x".repeat(20000)).toString().length, Buffer.concat([text, text]).indexOf("a", 1));
    log(new TextDecoder().decode(new TextEncoder().encode("锁")), JSON.stringify(Buffer.from([1])), text);`,
  crypto: `
    const { createHash, createHmac, randomBytes, randomInt, randomUUID } = require("crypto");
    for (const name of ["md5", "sha1", "SHA256", "sha512"]) log(createHash(name).update("锁").update(Buffer.from([200])).digest("hex"));
    log(createHmac("sha256", "key").update("text").digest("base64url"), randomBytes(5).length, randomInt(3, 4));
    log(/^[\\da-f]{8}-[\\da-f]{4}-4[\\da-f]{3}-[89ab][\\da-f]{3}-[\\da-f]{12}$/.test(randomUUID()));`,
  "the ports": `
    const { format, inspect, types, inherits, isDeepStrictEqual, callbackify } = require("util");
    log(format("%s=%d %j", "a", 1, { b: 2 }), inspect(new Map([[1, { deep: [1n] }]])), { a: "x" }, types.isPromise(Promise.resolve()));
    function Old() { require("events").call(this); }
    inherits(Old, require("events"));
    new Old().on("event", log).emit("event", isDeepStrictEqual([{ a: 1 }], [{ a: 1 }]));
    const url = new URL("rediss://user:p%40@host:6380/2?family=6");
    log(url.password, url.port, url.searchParams.get("family"), require("url").parse("redis://h:1/2?a=b", true).query.a);
    log(require("path").join("/a", "../b"), require("querystring").stringify({ a: [1, 2] }), structuredClone({ set: new Set([1]) }));
    for (const fail of [(assert) => assert(0, "no"), (assert) => assert.deepStrictEqual({ a: 1 }, { a: 2 })])
      try { fail(require("assert")); } catch (error) { log(error.code); }
    for await (const chunk of require("stream").Readable.from(["a", "b"])) log(chunk);
    await new Promise((done) => callbackify(async () => 1)((...values) => done(log(values))));
    log(new (require("string_decoder").StringDecoder)().write(Buffer.from([97, 0xe9])));`,
  recursion: `
    try { (function down() { down(); })(); } catch (error) { log(String(error)); }`,
};

async function logsInNode(body) {
  const logs = [];
  const run = new Function("require", "log", `return (async () => { ${body} })();`);
  const log = (...values) => void logs.push(format(...values));
  await new Promise((done) => setTimeout(() => done(run(createRequire(import.meta.url), log))));
  return logs;
}

test.each(Object.entries(CASES))("%s: as in Node", async (_name, body) => {
  const service = await TestService.of(`const { log } = console;
    module.exports = () => async () => { ${body} };`);
  service.request(0).wait(100);
  expect(service.all("settled")).toEqual([{ kind: "settled", request: 0 }]);
  expect(service.logs).toEqual(await logsInNode(body));
});
