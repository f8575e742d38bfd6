import { describe, expect, onTestFinished, test, vi } from "vitest";
import { REAL_LIMITS } from "../../sim/real/limits";
import { connect } from "./connect";
import { RedisProxy } from "./proxy";
import { plan, setEnv, watchedProxy } from "./testing/harness";

const GET = { op: "command", server: "m1", command: ["GET", "lock"] };
const failure = (code) => ({ obstacle: { code } });

async function opened(...names) {
  const { proxy, servers } = watchedProxy();
  const session = proxy.openSession();
  await session.ask(plan(...names));
  return { proxy, servers, session };
}

test("starts servers that only it can use, and leaves nothing behind", async () => {
  const { servers, session } = await opened("m1", "store");
  expect(servers.settingOf("m1", "bind")).toBe("127.0.0.1");
  await expect(connect({ host: "127.0.0.1", port: Number(servers.settingOf("m1", "port")) })).rejects.toThrow(
    "NOAUTH",
  );
  const set = await session.ask({ ...GET, command: ["SET", "lock", "A", "NX", "PX", "60000"] });
  expect(set).toMatchObject({ reply: { status: "OK" }, keyBefore: null, key: { value: "A", holds: 1 } });
  expect(set.key.deadlineMs - 60_000).toBeGreaterThanOrEqual(set.fromMs);
  expect(set.key.deadlineMs - 60_000).toBeLessThanOrEqual(set.toMs);
  await session.ask({ op: "close" });
  servers.expectNothingLeft();
});

describe("ends the run, and clears it away, on", () => {
  test.each([
    ["a command that is not listed", JSON.stringify({ ...GET, command: ["FLUSHALL"] })],
    ["a server that is not the run's", JSON.stringify({ ...GET, server: "m2" })],
    ["a second set of servers", JSON.stringify(plan("m2"))],
    ["a start of a server that is up", JSON.stringify({ op: "start", server: "m1" })],
    ["an unknown request", '{"op":"shell"}'],
    ["text that is not JSON", "PING"],
    [
      "a message past the limit",
      JSON.stringify({ ...GET, command: ["SETNX", "lock", "x".repeat(REAL_LIMITS.messageBytes)] }),
    ],
  ])("%s", async (_, message) => {
    const { servers, session } = await opened("m1");
    await expect(session.handle(message)).rejects.toMatchObject(failure("not-allowed"));
    servers.expectNothingLeft();
  });

  test("a request sent before the last was answered", async () => {
    const { servers, session } = await opened("m1");
    const [, second] = await Promise.allSettled([session.ask(GET), session.ask(GET)]);
    expect(second.reason).toMatchObject(failure("not-allowed"));
    servers.expectNothingLeft();
  });

  test("the death of a server", async () => {
    const { servers, session } = await opened("m1", "store");
    process.kill(servers.pidOf("store"), "SIGKILL");
    expect(await session.ended).toEqual({ code: "redis-died", detail: "store" });
    servers.expectNothingLeft();
  });

  test("a stop of the proxy, though a server is stopped and a request waits for it", async () => {
    const { proxy, servers, session } = await opened("m1");
    await session.ask({ op: "stop", server: "m1" });
    const waiting = expect(session.ask(GET)).rejects.toMatchObject(failure("proxy-stopped"));
    await proxy.stop();
    await waiting;
    servers.expectNothingLeft();
  });

  test("reaching its time limit", async () => {
    const { proxy, servers } = watchedProxy();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const session = proxy.openSession();
    await session.ask(plan("m1"));
    vi.advanceTimersByTime(REAL_LIMITS.sessionMs);
    expect(await session.ended).toEqual({ code: "out-of-time" });
    servers.expectNothingLeft();
  });
});

test.each([
  ["too many", Array.from({ length: REAL_LIMITS.servers + 1 }, (_, at) => `m${at + 1}`)],
  ["a name twice", ["m1", "m1"]],
  ["a path for a name", ["../m1"]],
])("starts no server when asked for %s", async (_, names) => {
  const { proxy, servers } = watchedProxy();
  await expect(proxy.openSession().ask(plan(...names))).rejects.toMatchObject(failure("not-allowed"));
  expect(servers.count()).toBe(0);
});

test("serves only so many runs at a time", async () => {
  const { proxy } = watchedProxy();
  const [first] = Array.from({ length: REAL_LIMITS.runs }, () => proxy.openSession());
  await expect(proxy.openSession().ask(plan("m1"))).rejects.toMatchObject(failure("proxy-busy"));
  await first.ask({ op: "close" });
  await expect(proxy.openSession().ask(plan("m1"))).resolves.toMatchObject({ prefix: "" });
});

test("holds requests to its rate", async () => {
  const { session } = await opened("m1");
  const count = REAL_LIMITS.requestsPerSecond / 4;
  const startMs = performance.now();
  // This request does no I/O, so only the cap slows it. A slow computer cannot fail a lower bound.
  for (let sent = 0; sent < count; sent++) await session.ask({ op: "continue", server: "m1" });
  expect(performance.now() - startMs).toBeGreaterThan(200);
});

test.each([
  ["no-redis", { PATH: "", LOCKSTEP_REDIS_SERVER: "" }],
  ["bad-program", { LOCKSTEP_REDIS_SERVER: "/no/such/redis" }],
  ["cannot-start", { LOCKSTEP_REDIS_SERVER: "false" }],
])("says %s when it has no Redis to start", async (code, env) => {
  setEnv(env);
  await expect(new RedisProxy().openSession().ask(plan("m1"))).rejects.toMatchObject(failure(code));
});
