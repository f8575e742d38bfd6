// What the differential test cannot reach: time, faults, replicas and the trace.

import { describe, expect, test, vi } from "vitest";
import { OK } from "../../trace/protocol";
import { sha1Of } from "../redis/script-cache";
import { modelRedis } from "./testing/model";

const QUEUED = { status: "QUEUED" };
const TAKE = "return redis.call('SET', KEYS[1], ARGV[1], 'NX')";
const takeByName = `EVALSHA ${sha1Of(TAKE)} 1 lock a`;
const NO_SCRIPT = { error: expect.stringMatching(/^NOSCRIPT/) };

function restart(server) {
  server.crash();
  server.restart();
}

describe("the script cache", () => {
  test("is lost in a restart, though the script's writes are not", () => {
    const { master, connect } = modelRedis();
    expect(connect().send(["SCRIPT", "LOAD", TAKE], takeByName)).toEqual([sha1Of(TAKE), OK]);
    restart(master);
    expect(connect().send(takeByName, "GET lock")).toEqual([NO_SCRIPT, "a"]);
  });

  test("does not reach a replica, though the script's writes do", () => {
    const { replica, connect, pass } = modelRedis({ replicas: 1 });
    connect().send(["SCRIPT", "LOAD", TAKE], takeByName);
    pass(20);
    replica.promote();
    expect(connect("B", replica).send(takeByName, "GET lock")).toEqual([NO_SCRIPT, "a"]);
  });
});

describe("a transaction", () => {
  test("is one step for the lock's record, the grant and the replica", () => {
    const { master, replica, connect, pass, lockChanges } = modelRedis({ replicas: 1 });
    const a = connect();
    a.onGrant = vi.fn();
    a.send("MULTI", "SETNX lock a", "PEXPIRE lock 50", "SELECT 2", "SET lock a", "EXEC");
    expect([a.onGrant.mock.calls.length, master.offset]).toEqual([1, 1]);
    pass(30);
    expect(lockChanges(replica)).toEqual(["10 lock replicated A", "10 lock (db 2) replicated A"]);
    pass(30);
    expect(lockChanges()).toEqual(["0 lock set A", "0 lock (db 2) set A", "51 lock expired"]);
  });

  test.each([
    ["lock", 10, [OK]],
    ["lock", 11, null],
    ["other", 10, [OK]],
    ["other", 11, null],
  ])("that watches %s, which has 10 ms to live, gives after %d ms %j", (key, afterMs, reply) => {
    const { connect, pass } = modelRedis();
    const a = connect();
    a.send(`SET ${key} a PX 10`, `WATCH ${key}`);
    pass(afterMs);
    expect(a.send("MULTI", "SET k v", "EXEC")).toEqual([OK, QUEUED, reply]);
  });

  test("outlasts a MULTI or a WATCH inside it, as on Redis but not on Valkey", () => {
    expect(modelRedis().connect().send("MULTI", "MULTI", "WATCH k", "EXEC")).toEqual([
      OK,
      { error: "ERR MULTI calls can not be nested" },
      { error: "ERR WATCH inside MULTI is not allowed" },
      [],
    ]);
  });

  test("runs if the key had run out before it was watched, and not if it is evicted after", () => {
    const { master, connect, pass } = modelRedis();
    const a = connect();
    a.send("SET other a PX 10", "SET lock a");
    pass(11);
    expect(a.send("WATCH other", "MULTI", "EXEC").at(-1)).toEqual([]);
    a.send("WATCH lock");
    master.evictLock();
    expect(a.send("MULTI", "EXEC").at(-1)).toBeNull();
  });
});

describe("WAIT", () => {
  test("vouches only for its own connection's writes, and holds up what is behind it", () => {
    const { connect, pass } = modelRedis({ replicas: 1 });
    const a = connect();
    expect(a.send("SET lock a", "WAIT 1 0", "ECHO next")).toEqual([OK]);
    expect(connect("B").send("GET lock", "WAIT 1 0")).toEqual(["a", 1]);
    pass(11);
    expect(a.heard()).toEqual([1, "next"]);
  });

  test("gives the count at its timeout, and has none at 0", () => {
    const { connect, pass } = modelRedis({ replicas: 1 });
    const [a, b] = [connect(), connect("B")];
    a.send("SET lock a", "WAIT 2 50");
    b.send("WAIT 2 0");
    pass(49);
    expect(a.heard()).toEqual([]);
    pass(100_000);
    expect([a.heard(), b.heard()]).toEqual([[1], []]);
  });

  test("outlasts a lost acknowledgement", () => {
    const { kernel, master, connect, pass } = modelRedis({ replicas: 1 });
    const send = kernel.network.send.bind(kernel.network);
    const lossy = vi.spyOn(kernel.network, "send");
    lossy.mockImplementation((from, ...rest) => from === master && send(from, ...rest));
    const a = connect();
    a.send("SET lock a", "WAIT 1 0");
    pass(500);
    lossy.mockRestore();
    expect(a.heard()).toEqual([]);
    pass(600);
    expect(a.heard()).toEqual([1]);
  });
});

describe("a blocked pop", () => {
  test("times out to the millisecond", () => {
    const { connect, pass } = modelRedis();
    const a = connect();
    a.send("BLPOP list 1.1");
    pass(1099);
    expect(a.bytes()).toBe("");
    pass(1);
    expect(a.bytes()).toBe("*-1\r\n");
  });

  test("takes nothing once its connection has closed", () => {
    const { connect } = modelRedis();
    const [a, b] = [connect(), connect("B")];
    a.send("BLPOP list 0", "SET k v");
    a.close();
    expect(b.send("RPUSH list x", "LLEN list", "GET k")).toEqual([1, 1, null]);
  });

  test("is its own client's write, and is replayed after a restart", () => {
    const { master, connect, lockChanges } = modelRedis();
    connect().send("BLMOVE free lock LEFT LEFT 0");
    connect("B").send("RPUSH free x");
    expect(lockChanges()).toEqual(["0 lock set A"]);
    restart(master);
    expect(connect().send("LLEN free", "LLEN lock")).toEqual([0, 1]);
  });
});

describe("a fault at the grant", () => {
  test("that pauses the server holds back the reply, the pipeline and the wake-ups, in order", () => {
    const { kernel, master, connect, pass } = modelRedis();
    const [a, b] = [connect(), connect("B")];
    b.send("BLPOP list 0");
    a.onGrant = () => master.gate.holds++;
    a.send("MULTI", "SET lock a", "RPUSH list x");
    expect([a.send("EXEC", "LLEN list"), b.heard()]).toEqual([[], []]);
    kernel.scheduler.release(master.gate);
    pass(0);
    expect([a.heard(), b.heard()]).toEqual([[[OK, 1], 0], [["list", "x"]]]);
  });

  test("that crashes the server ends every connection in silence", () => {
    const { master, connect } = modelRedis();
    const [a, b] = [connect(), connect("B")];
    b.send("SUBSCRIBE news");
    a.onGrant = () => master.crash();
    expect(a.send("SET lock a", "PING")).toEqual([]);
    master.restart();
    expect([a.send("PING"), connect().send("PUBLISH news x")]).toEqual([[], [0]]);
  });
});

describe("keys", () => {
  test("the wall clock starts at the epoch, and the trace keeps simulated time", () => {
    const { connect, pass, lockChanges } = modelRedis({ epochMs: 1.7e12 });
    expect(connect().send("TIME", `SET lock:锁 a PXAT ${1.7e12 + 40}`)).toEqual([["1700000000", "0"], OK]);
    pass(100);
    expect(lockChanges()).toEqual(["0 lock:锁 set A", "41 lock:锁 expired"]);
  });

  test("one that ran out unseen stays gone when the clock steps back, and on the replica", () => {
    const { master, replica, connect, pass } = modelRedis({ replicas: 1 });
    const a = connect();
    a.send("SELECT 1", "SET k v PX 250");
    pass(320);
    for (const server of [master, replica]) server.jumpClock(-300);
    expect(a.send("GET k")).toEqual([null]);
    expect(connect("B", replica).send("SELECT 1", "GET k")).toEqual([OK, null]);
  });

  test.each([
    ["SADD lock a", "SADD lock b", "SREM lock a"],
    ["ZADD lock 1 a", "ZADD lock 2 b", "ZREM lock a"],
    ["RPUSH lock a", "RPUSH lock b", "LPOP lock"],
  ])("after %s, the first member holds the lock, for whoever added it", (take, queue, release) => {
    const { master, connect, lockChanges } = modelRedis();
    const b = connect("B");
    b.onGrant = vi.fn();
    connect().send(take);
    b.send(queue);
    restart(master);
    connect().send(release);
    expect(lockChanges()).toEqual(["0 lock set A", "0 lock set B"]);
    expect(b.onGrant).not.toHaveBeenCalled();
  });

  test("a script's SELECT names the lock's database, and ends with the script", () => {
    const { master, connect, lockChanges } = modelRedis();
    const a = connect();
    const script = "redis.call('SET', 'lock', 'a') redis.call('SELECT', 3) redis.call('SET', 'lock', 'b')";
    expect(a.send(["EVAL", script, "0"], "GET lock")).toEqual([null, "a"]);
    master.evictLock();
    expect(lockChanges()).toEqual([
      "0 lock set A",
      "0 lock (db 3) set A",
      "0 lock evicted",
      "0 lock (db 3) evicted",
    ]);
    expect(a.send("SELECT 3", "GET lock")).toEqual([OK, null]);
  });
});

test("each connection has its own number, and may name its library", () => {
  const { connect } = modelRedis();
  expect(connect().send("CLIENT ID", "CLIENT SETINFO lib-name ioredis")).toEqual([1, OK]);
  expect(connect().send("CLIENT ID", "CLIENT SETINFO colour red")).toEqual([
    2,
    { error: "ERR Unrecognized option 'colour'" },
  ]);
});

// The differential test leaves this out, since Redis 8.8 sends no such error behind another reply in a pipeline.
test("only the default user can log in", () => {
  const refusal = { error: "WRONGPASS invalid username-password pair or user is disabled." };
  expect(modelRedis().connect().send("AUTH nobody x", "HELLO 3 AUTH nobody x")).toEqual([refusal, refusal]);
});

test("INFO and ROLE tell of the replicas, and of a restart", () => {
  const { master, connect, pass } = modelRedis({ replicas: 1 });
  const [info, role] = connect().send("INFO", "ROLE");
  expect(info).toMatch(/^loading:0\r$.*^role:master\r\nconnected_slaves:1\r$/ms);
  expect(role).toEqual(["master", 0, [["m1r1", "6379", "0"]]]);
  restart(master);
  pass(2500);
  expect(connect().send("INFO server")[0]).toContain("uptime_in_seconds:2\r\n");
});

test.each([
  ["XADD s * a b", "XADD"],
  ["client kill id 1", "CLIENT KILL"],
  ["CONFIG SET notify-keyspace-events Ex", "CONFIG SET"],
  ["SUBSCRIBE __keyevent@0__:expired", "keyspace notifications"],
  ["PSUBSCRIBE __key*__:*", "keyspace notifications"],
  ["INFO memory", "INFO MEMORY"],
  ["EVAL #!lua\nreturn 0", "#!lua"],
])("%s stops the run, as it is not modelled", (line, feature) => {
  expect(() => modelRedis().connect().send(line)).toThrow(
    expect.objectContaining({ why: "unmodelled", feature }),
  );
});
