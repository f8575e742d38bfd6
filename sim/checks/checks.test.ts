import { describe, expect, test } from "vitest";
import { listedTrace } from "../trace/listed";
import { judge } from "./judge";

const FIVE = ["m1", "m2", "m3", "m4", "m5"];

/** Each checker is tried on traces written by hand, so that no fault in the engine can hide one in it. */
function check(kind, facts, { masters = ["m1"], stock = 1 } = {}) {
  let nowMs = 0;
  const stamped = facts.flat().map((fact, index) => {
    nowMs = fact.atMs ?? nowMs;
    return { ...(fact.kind === "lock" && { key: "orders:42" }), ...fact, index, atMs: nowMs, cause: -1 };
  });
  const header = { stock, ttlMs: 1000, faults: [] };
  const { violations } = judge(listedTrace({ header, cast: { masters, clients: [] } }, stamped));
  return violations.filter((violation) => violation.kind === kind);
}

const held = (owners, expiresAtMs = 9e9) => ({ value: "token", owners: [...owners], holds: 1, expiresAtMs });
const set = (client, server = "m1", expiresAtMs) => ({
  kind: "lock",
  server,
  change: "set",
  by: client,
  lock: held(client, expiresAtMs),
});
const reenter = (owners) => ({
  kind: "lock",
  server: "m1",
  change: "updated",
  by: owners.at(-1),
  lock: held(owners),
});
const gone = (change, server = "m1", by = null) => ({ kind: "lock", server, change, by, lock: null });
const enter = (client) => ({ kind: "enter", client, regardless: false });
const leave = (client) => ({ kind: "leave", client });
const sale = (client, left) => ({ kind: "stock", action: "sale", client, left });
const finish = (client, result, atMs) => ({ kind: "finish", client, result, atMs });
const refused = (client) => ({ kind: "setback", client, why: "refused" });
const end = (atMs) => ({ kind: "end", why: "settled", atMs });

describe("lost-lock", () => {
  test.each(["expired", "evicted", "restart", "deleted"])("is found once, with the reason %s", (reason) => {
    const facts = [set("A"), enter("A"), gone(reason), set("B"), leave("A")];
    expect(check("lost-lock", facts)).toMatchObject([{ clients: ["A"], reason, event: 2 }]);
  });

  test("is not found once the client has left, or while the master is down", () => {
    expect(check("lost-lock", [set("A"), enter("A"), leave("A"), gone("expired")])).toEqual([]);
    const down = [set("A"), enter("A"), { kind: "down", process: "m1" }, gone("restart")];
    expect(check("lost-lock", down)).toEqual([]);
    expect(check("lost-lock", [down, { kind: "up", process: "m1" }])).toMatchObject([
      { reason: "restart", event: 4 },
    ]);
  });

  test("is found on entering, if the key has already gone", () => {
    expect(check("lost-lock", [set("A"), gone("expired"), set("B"), enter("A")])).toMatchObject([
      { reason: "expired", event: 3 },
    ]);
  });

  test("follows the master through a failover", () => {
    const failover = { kind: "failover", from: "m1", to: "m1r1" };
    expect(check("lost-lock", [set("A"), enter("A"), failover])).toMatchObject([{ reason: "failover" }]);
    expect(check("lost-lock", [set("A"), enter("A"), set("A", "m1r1"), failover, gone("restart")])).toEqual(
      [],
    );
  });

  test("takes a quorum of masters", () => {
    const losing = (count) => [
      FIVE.map((m) => set("A", m)),
      enter("A"),
      FIVE.slice(0, count).map((m) => gone("evicted", m)),
    ];
    expect(check("lost-lock", losing(2), { masters: FIVE })).toEqual([]);
    expect(check("lost-lock", losing(3), { masters: FIVE })).toHaveLength(1);
  });

  test("does not apply without a lock server, or to a client that re-entered the hash", () => {
    expect(check("lost-lock", [enter("A")], { masters: [] })).toEqual([]);
    expect(check("lost-lock", [set("A"), enter("A"), reenter("AB"), enter("B")])).toEqual([]);
  });
});

describe("overlap", () => {
  test("is two inside at once, not one after the other in the same millisecond", () => {
    expect(check("overlap", [enter("A"), enter("B")])).toMatchObject([{ clients: ["A", "B"], event: 1 }]);
    expect(check("overlap", [enter("A"), leave("A"), enter("B")])).toEqual([]);
  });
});

describe("oversell", () => {
  test("is found in a lost update, with the stock still above zero", () => {
    expect(check("oversell", [sale("A", 2), sale("B", 2)], { stock: 3 })).toMatchObject([
      { clients: ["B"], event: 1 },
    ]);
  });

  test("is found when the stock goes negative", () => {
    expect(check("oversell", [sale("A", 0), sale("B", -1)])).toHaveLength(1);
  });

  test("is not found in selling out, or in a write that was refused", () => {
    const facts = [sale("A", 1), sale("B", 0), { ...sale("C", 0), action: "refused" }];
    expect(check("oversell", facts, { stock: 2 })).toEqual([]);
  });
});

describe("wrong-release", () => {
  test("goes by who set the key, though the tokens are the same", () => {
    expect(check("wrong-release", [set("B"), gone("deleted", "m1", "A")])).toMatchObject([
      { clients: ["A", "B"], server: "m1" },
    ]);
  });

  test("is not an owner's release, a co-owner's, or an expiry", () => {
    const facts = [
      set("A"),
      gone("deleted", "m1", "A"),
      set("A"),
      reenter("AB"),
      gone("deleted", "m1", "B"),
      set("C"),
      gone("expired"),
    ];
    expect(check("wrong-release", facts)).toEqual([]);
  });
});

describe("deadlock", () => {
  const forever = (client, server) => set(client, server, null);

  test.each([
    ["crashed", finish("A", "crashed")],
    ["finished", finish("A", "error")],
    ["waiting", refused("A")],
  ])("is a key without expiry whose holder is %s", (holder, fact) => {
    expect(check("deadlock", [forever("A"), fact, end(50)])).toMatchObject([
      { clients: ["A"], holder, keptAlive: false },
    ]);
  });

  test("is not a holder at work, one refused before its grant, or a key that is gone", () => {
    expect(check("deadlock", [refused("A"), forever("A"), end(9000)])).toEqual([]);
    expect(check("deadlock", [forever("A"), enter("A"), end(9000)])).toEqual([]);
    expect(check("deadlock", [forever("A"), finish("A", "crashed"), gone("evicted"), end(9000)])).toEqual([]);
  });

  test("with an expiry, takes more than two TTLs from when the holder stopped", () => {
    const renewal = { ...reenter("A"), lock: held("A", 5900), atMs: 4900 };
    const endingAt = (atMs) => check("deadlock", [set("A"), finish("A", "error", 3000), renewal, end(atMs)]);
    expect(endingAt(5000)).toEqual([]);
    expect(endingAt(5001)).toMatchObject([{ keptAlive: true }]);
  });

  test("that nobody renews has outlived its holder by two TTLs, and then has more than ten to go", () => {
    const lingering = (expiresAtMs, endMs) =>
      check("deadlock", [set("A", "m1", expiresAtMs), finish("A", "crashed", 20), end(endMs)]);
    expect(lingering(12_020, 9000)).toEqual([]);
    expect(lingering(12_021, 9000)).toMatchObject([{ keptAlive: true, lastsMs: 12_001 }]);
    expect(lingering(19_001, 2020)).toEqual([]);
    expect(lingering(19_001, 2021)).toHaveLength(1);
  });

  test("on several masters lasts until too few are left to block", () => {
    const keys = [50_000, 20_000, 40_000, 30_000].map((expiresAtMs, at) => set("A", FIVE[at], expiresAtMs));
    const facts = [keys, forever("A", "m5"), finish("A", "crashed"), end(5000)];
    expect(check("deadlock", facts, { masters: FIVE })).toMatchObject([{ lastsMs: 40_000 }]);
  });

  test("takes enough masters to block", () => {
    const on = (count) =>
      check("deadlock", [FIVE.slice(0, count).map((m) => forever("A", m)), finish("A", "crashed"), end(50)], {
        masters: FIVE,
      });
    expect([on(2).length, on(3).length]).toEqual([0, 1]);
    const mostlyInUse = [forever("A"), finish("A", "crashed"), set("B", "m2"), set("B", "m3"), end(50)];
    expect(check("deadlock", mostlyInUse, { masters: FIVE })).toEqual([]);
  });
});

describe("keys", () => {
  const on = (key, ...events) => events.map((event) => ({ ...event, key }));
  const kindsIn = (...events) =>
    ["lost-lock", "wrong-release", "deadlock"].filter((kind) => check(kind, events).length > 0);

  test("a holder loses nothing by what happens to another key", () => {
    const other = on("orders:7", set("B"), gone("deleted", "m1", "B"), set("C"), gone("expired"));
    const [before, after] = [on("orders:7", set("B")), on("orders:7", gone("deleted", "m1", "B"))];
    expect(kindsIn(set("A"), enter("A"), other, leave("A"), gone("deleted", "m1", "A"))).toEqual([]);
    expect(kindsIn(before, set("A"), enter("A"), after)).toEqual([]);
  });

  test("a lock that a client gave back before it went in, or took for a while inside, is not one that it lost", () => {
    const brief = on("counter", set("A"), gone("deleted", "m1", "A"));
    expect(kindsIn(brief, set("A"), brief, enter("A"), brief)).toEqual([]);
  });

  test("a client that went in with two keys needs both, and the removal is that of the one that it lost", () => {
    const both = [on("orders:7", set("A")), set("A"), enter("A")];
    expect(check("lost-lock", [...both, gone("expired")])).toMatchObject([{ reason: "expired", removal: 3 }]);
    expect(check("lost-lock", [...both, on("orders:7", gone("evicted"))])).toMatchObject([
      { reason: "evicted", removal: 3 },
    ]);
  });

  test("a majority is of one key", () => {
    const split = [on("orders:7", set("A", "m1"), set("A", "m2")), set("A", "m3"), enter("A")];
    expect(check("lost-lock", split, { masters: FIVE })).toHaveLength(1);
  });

  test("a wrong release names the holder of that key", () => {
    const events = [set("B"), on("orders:7", set("A")), gone("deleted", "m1", "A")];
    expect(check("wrong-release", events)).toMatchObject([{ clients: ["A", "B"] }]);
  });

  test("each key that is stuck is a deadlock, whatever became of the others", () => {
    const stuck = (key, client) => [...on(key, set(client, "m1", null)), finish(client, "crashed")];
    const events = [stuck("a", "A"), stuck("b", "B"), set("C"), gone("expired"), end(50)];
    expect(check("deadlock", events).map(({ clients }) => clients)).toEqual([["A"], ["B"]]);
  });

  test("a holder that waits for another's key is not waiting for itself", () => {
    const others = on("orders:7", set("B"));
    expect(kindsIn(set("A", "m1", null), others, enter("B"), refused("A"), end(50))).toEqual([]);
  });

  test("two that are inside overlap, though each has a key of its own", () => {
    expect(check("overlap", [set("A"), enter("A"), on("orders:7", set("B")), enter("B")])).toHaveLength(1);
  });
});
