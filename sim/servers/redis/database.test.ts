import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { OK } from "../../trace/protocol";
import { Database } from "./database";
import { play } from "./testing/outcomes";
import { KEYS, sequences } from "./testing/sequences";

function server() {
  const database = new Database();
  return { database, at: (nowMs, line) => database.execute(line.split(" "), nowMs) };
}

describe("expiry", () => {
  test.each([0, -5000, 1.7e12])("a key set at %d lives through its deadline's millisecond", (startMs) => {
    const { at } = server();
    at(startMs, "SET lock A NX PX 100");
    expect(at(startMs + 99, "PTTL lock")).toBe(1);
    expect(at(startMs + 100, "PTTL lock")).toBe(0);
    expect(at(startMs + 100, "SET lock B NX")).toBeNull();
    expect(at(startMs + 101, "SET lock B NX")).toBe(OK);
  });

  test.each([
    ["SET k v EX 2", 2007],
    ["SET k v PX 2", 9],
    ["SET k v EXAT 2", 2000],
    ["SET k v PXAT 8", 8],
    ["EXPIRE k 2", 2007],
    ["PEXPIRE k 2", 9],
  ])("%s at 7 ms sets the deadline %d", (line, deadlineMs) => {
    const { database, at } = server();
    at(0, "SET k v");
    at(7, line);
    expect(database.peek("k").expiresAtMs).toBe(deadlineMs);
  });

  test.each([
    [499, 0],
    [500, 1],
    [1499, 1],
    [1500, 2],
  ])("TTL shows %d ms as %d", (leftMs, seconds) => {
    const { at } = server();
    at(0, `SET k v PX ${leftMs}`);
    expect(at(0, "TTL k")).toBe(seconds);
  });

  test("a key stays stored until a command finds it expired", () => {
    const { database, at } = server();
    at(0, "SET k v PX 10");
    at(50, "GET other");
    expect(database.peek("k")).toEqual({ type: "string", value: "v", expiresAtMs: 10 });
    expect(at(50, "GET k")).toBeNull();
    expect(database.peek("k")).toBeUndefined();
    expect(database.changed).toEqual(["k"]);
  });

  test("a clock that steps back lengthens a lease, but revives no key that was found expired", () => {
    const { at } = server();
    at(0, "SET k v PX 30");
    expect(at(-20, "PTTL k")).toBe(50);
    at(31, "GET k");
    expect(at(0, "GET k")).toBeNull();
  });
});

describe("the list of changed keys", () => {
  test.each([
    "GET k",
    "SET k w NX",
    "SETNX k w",
    "DEL other",
    "PERSIST k",
    "INCR k",
    "DELEX k IFEQ w",
    "PUBLISH c m",
  ])("%s leaves it empty", (line) => {
    const { database, at } = server();
    at(0, "SET k v");
    at(0, line);
    expect(database.changed).toEqual([]);
  });

  test("replaying only the commands that filled it gives the same keyspace", () => {
    const contents = (database) => KEYS.map((key) => database.peek(key));
    fc.assert(
      fc.property(sequences(true), (steps) => {
        const master = new Database();
        const replica = new Database();
        play(steps, (command, nowMs) => {
          master.execute(command, nowMs);
          if (master.changed.length > 0) replica.execute(command, nowMs);
          expect(contents(replica)).toEqual(contents(master));
        });
      }),
      { seed: 1, numRuns: 150 },
    );
  }, 60_000);
});

// The differential test reaches these only on Redis 8.4 or later.
test("IFEQ writes and deletes only the expected value", () => {
  const { at } = server();
  expect(at(0, "SET k B IFEQ A")).toBeNull();
  at(0, "SET k A PX 10");
  expect([at(0, "SET k C IFEQ B"), at(0, "SET k B IFEQ A"), at(0, "PTTL k")]).toEqual([null, OK, -1]);
  expect([at(0, "DELEX k IFEQ A"), at(0, "DELEX k IFEQ B"), at(0, "DELEX k IFEQ B")]).toEqual([0, 1, 0]);
});

test.each([
  ["XADD k * a b", "XADD"],
  ["ſet k v", "ſET"],
  ["constructor", "CONSTRUCTOR"],
  ["ZRANGE k - + BYLEX", "ZRANGE … BYLEX"],
  ["SET k v IFNE w", "SET … IFNE"],
  ["DELEX k IFDEQ w", "DELEX … IFDEQ"],
])("%s stops the run, as it is not modelled", (line, feature) => {
  expect(() => server().at(0, line)).toThrow(expect.objectContaining({ why: "unmodelled", feature }));
});
