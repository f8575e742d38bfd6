import { cross } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FAULT_KINDS } from "../../faults";
import { MILESTONES, VIOLATION_KINDS } from "../../names";
import { simulate } from "../../run";
import { validateScenario } from "../../scenario/read";
import { fileOf } from "../../scenario/write";
import { anyScenario, holds } from "../../testing/random-scenarios";
import { fromLibrary, scenario, summarise, when } from "../../testing/scenarios";
import { explore } from "./explore";
import { SEARCH_DEFAULTS, SEARCH_LIMITS } from "./request";
import { IN_THIS_THREAD, search } from "./search";
import { shrink } from "./shrink";

const request = (fields, goal, bounds = {}) => ({
  scenario: scenario(fields),
  goals: [goal],
  kinds: FAULT_KINDS,
  ...SEARCH_DEFAULTS,
  ...bounds,
});
const lock = (preset, options) => ({ lock: { preset, ...options } });
const story = ({ faults }) =>
  faults
    .map((fault) => `${fault.type} ${fault.target ?? fault.to ?? ""} ${fault.when?.reaches ?? fault.atMs}`)
    .join(", ");

async function breakIt(...args) {
  const { found } = await search(request(...args));
  // What it hands back is an ordinary file.
  const reread = validateScenario(JSON.parse(JSON.stringify(fileOf(found.scenario)))).scenario;
  const run = simulate(reread);
  expect(summarise(run).violations).toContain(found.kind);
  return {
    ...summarise(run),
    story: story(reread),
    faults: reread.faults,
    reasons: run.verdict.violations.map((v) => v.reason),
  };
}

describe("with no hints it finds", () => {
  test("the SETNX deadlock", async () => {
    expect((await breakIt(lock("setnx"), "deadlock")).story).toBe("crash A read");
  });

  test("the late DEL", async () => {
    expect((await breakIt(lock("set-nx-px"), "wrong-release")).story).toBe("pause A read");
  });

  test("the gap between GET and DEL, a window of 20 ms", async () => {
    expect((await breakIt(lock("token-get-del"), "wrong-release")).story).toBe("pause A deleting");
  });

  test("the lock lost on failover", async () => {
    const fields = { ...lock("watchdog"), shop: { workMs: 2000 }, redis: { replicas: 1 } };
    const found = await breakIt(fields, "oversell", { kinds: ["crash"] });
    expect(found).toMatchObject({ story: "crash m1 read", reasons: expect.arrayContaining(["failover"]) });
  });

  test.each(["watchdog", "redlock", "zookeeper"])("the GC pause against %s", async (preset) => {
    expect((await breakIt(lock(preset), "oversell")).faults).toMatchObject([
      { type: "pause", target: "A", durationMs: 1000 },
    ]);
  });

  test("Redlock's clock jump", async () => {
    const found = await breakIt(lock("redlock"), "oversell", { kinds: ["clock-jump", "partition"] });
    expect(found.faults.map(({ type }) => type)).toEqual(["partition", "clock-jump"]);
  });

  test("Redlock's empty restart, among lost messages", async () => {
    const found = await breakIt(lock("redlock"), "oversell", {
      kinds: ["crash", "drop"],
      mostOfKind: { crash: 1 },
    });
    expect(found.faults.map(({ type }) => type).sort()).toEqual(["crash", "drop", "drop"]);
    expect(found.reasons).toContain("restart");
  }, 30_000);

  test("a late write with no overlap", async () => {
    const found = await breakIt(lock("token-lua"), "oversell", { kinds: ["delay"] });
    expect(found).toMatchObject({ story: "delay store writing", violations: ["oversell"] });
  });

  test("a late write that leaves in the same millisecond as the read", async () => {
    const fields = { shop: { workMs: 0 }, network: { latencyMs: 0 } };
    const found = await breakIt(fields, "oversell", { kinds: ["delay"], maxFaults: 1 });
    expect(found.story).toBe("delay store writing");
  });

  test("a server's pause that ends after a try has timed out, but before the buyer gives up", async () => {
    const clients = [
      { id: "A", startMs: 0, service: "s1" },
      { id: "B", startMs: 500, service: "s1" },
    ];
    const options = { maxTries: 4, timeoutMs: 1000, redissonVersion: "3.6.5" };
    const bounds = { kinds: ["pause"], maxFaults: 1 };
    const found = await breakIt({ clients, ...lock("fair", options) }, "deadlock", bounds);
    expect(found.faults).toMatchObject([{ type: "pause", target: "m1" }]);
  });

  test("the lost update under write-only fencing", async () => {
    const found = await breakIt(lock("token-lua", { fencing: "write" }), "oversell", { kinds: ["pause"] });
    expect(found).toMatchObject({ sold: 2, faults: [{ type: "pause" }] });
  });

  test("a failure that needs no fault", async () => {
    expect(await search(request(lock("none"), "oversell"))).toMatchObject({
      schedules: 1,
      found: { scenario: { faults: [] } },
    });
  });
});

test("it finds a way to whatever one fault at a buyer's milestone can do", async () => {
  let searches = 0;
  for (const design of fc.sample(anyScenario(), { seed: 1, numRuns: 40 })) {
    const base = { ...design, clients: design.clients.slice(0, SEARCH_LIMITS.clients), faults: [] };
    const violationsWith = (...faults) => summarise(simulate({ ...base, faults })).violations;
    const had = violationsWith();
    for (const [type, reaches] of cross(["pause", "stall", "crash"], MILESTONES.slice(0, -1))) {
      const fault = {
        type,
        target: "A",
        ...(type !== "crash" && { durationMs: 1300 }),
        ...when("A", reaches),
      };
      for (const goal of violationsWith(fault).filter((kind) => !had.includes(kind))) {
        searches++;
        const asked = { ...SEARCH_DEFAULTS, scenario: base, goals: [goal], kinds: [type], maxFaults: 1 };
        expect((await search(asked)).found?.kind, JSON.stringify([fileOf(base), fault])).toBe(goal);
      }
    }
  }
  expect(searches).toBeGreaterThan(100);
}, 60_000);

describe("with nothing to find", () => {
  test("it finishes on atomic", async () => {
    const result = await search(request(lock("atomic"), "oversell", { maxFaults: 2 }));
    expect(result).toMatchObject({ found: null, outOfBudget: false, size: 2 });
    expect(result.schedules).toBeGreaterThan(1000);
  });

  test("it stops at exactly its budget, and says so", async () => {
    const result = await search(request(lock("token-lua"), "wrong-release", { maxSchedules: 1500 }));
    expect(result).toMatchObject({ found: null, outOfBudget: true, schedules: 1500 });
  });

  test("a budget that is just enough is not used up", async () => {
    const bounds = { kinds: ["drop"], maxFaults: 2 };
    const { schedules } = await search(request(lock("token-lua"), "wrong-release", bounds));
    const within = async (maxSchedules) =>
      (await search(request(lock("token-lua"), "wrong-release", { ...bounds, maxSchedules }))).outOfBudget;
    expect([await within(schedules), await within(schedules - 1)]).toEqual([false, true]);
  });

  test("it counts inconclusive runs apart", async () => {
    const result = await search(request(lock("token-lua"), "deadlock", { kinds: ["crash"], maxFaults: 1 }));
    expect(result.found).toBeNull();
    expect(result.inconclusive).toBeGreaterThan(0);
  });

  test("it never aims at the store itself", () => {
    const { successors: openers } = explore({
      listsSuccessors: "only",
      request: request(lock("token-lua"), "deadlock"),
      sale: scenario(lock("token-lua")),
      prefix: [],
      size: 1,
      maxSchedules: 1e6,
    });
    expect(new Set(openers.map(({ type }) => type)).size).toBe(FAULT_KINDS.length);
    expect(openers.filter((fault) => fault.target === "store")).toEqual([]);
  });
});

test.each([
  ["a finding", request(lock("redlock"), "oversell", { kinds: ["clock-jump", "drop"] })],
  ["a spent budget", request(lock("token-lua"), "wrong-release", { maxSchedules: 2500 })],
])(
  "any number of workers gives the same answer for %s",
  async (_, asked) => {
    let started = 0;
    const outOfOrder = (concurrency) => ({
      ...IN_THIS_THREAD,
      concurrency,
      explore: (job) =>
        new Promise((resolve) => setTimeout(() => resolve(explore(job)), (7 * started++) % 3)),
    });
    const alone = await search(asked);
    expect(await search(asked, outOfOrder(2))).toEqual(alone);
    expect(await search(asked, outOfOrder(7))).toEqual(alone);
  },
  30_000,
);

test.each([
  [["evict"], "oversell"],
  [["clock-jump", "drop"], "lost-lock"],
  [["drop"], "lost-lock"],
  [["crash"], "overlap"],
  [["evict", "drop"], "deadlock"],
])(
  "treating masters as alike loses nothing for %j and %s",
  async (kinds, goal) => {
    const asked = request(lock("redlock", { nodes: 3 }), goal, { kinds, maxFaults: 2 });
    const [pruned, plain] = [await search(asked), await search({ ...asked, unpruned: true })];
    expect([pruned.found?.kind, pruned.size]).toEqual([plain.found?.kind, plain.size]);
    expect(pruned.schedules).toBeLessThan(plain.schedules);
  },
  30_000,
);

test.each([
  ["token-lua", { fencing: "read-write" }, ["crash", "pause"]],
  ["token-lua", { fencing: "stamp" }, ["stall", "drop"]],
  ["watchdog", {}, ["stall", "drop"]],
  ["setnx", {}, ["throw", "drop"]],
  ["redlock", { nodes: 3 }, ["evict", "drop"]],
])(
  "leaving out faults after the sale loses nothing for %s with %j and %j",
  async (preset, options, kinds) => {
    const asked = request(lock(preset, options), "oversell", { kinds, maxFaults: 2 });
    const [pruned, plain] = [await search(asked), await search({ ...asked, unpruned: true })];
    expect([pruned.found?.kind, pruned.size]).toEqual([plain.found?.kind, plain.size]);
    expect(pruned.schedules).toBeLessThanOrEqual(plain.schedules);
  },
  30_000,
);

describe("shrinking", () => {
  test("cuts a crowd down to the two buyers that it takes", () => {
    const small = shrink(fromLibrary("two-services"), "oversell").scenario;
    expect(small.clients).toHaveLength(2);
    expect(small).not.toHaveProperty("expect");
  });

  test("leaves a valid scenario with the violation, from which no fault can go", () => {
    holds(
      fc.tuple(anyScenario(), fc.constantFrom(...VIOLATION_KINDS)),
      ([failing, kind]) => {
        const has = (candidate) => summarise(simulate(candidate)).violations.includes(kind);
        if (!validateScenario(JSON.parse(JSON.stringify(fileOf(failing)))).ok || !has(failing)) return;
        const small = shrink(failing, kind).scenario;
        expect(has(small)).toBe(true);
        expect(validateScenario(JSON.parse(JSON.stringify(fileOf(small)))).problems).toBeUndefined();
        for (const at of small.faults.keys())
          expect(has({ ...small, faults: small.faults.toSpliced(at, 1) })).toBe(false);
      },
      500,
    );
  }, 30_000);
});

test("no job is more than one fault deep, so workers share the work and little of it is past the budget", async () => {
  const sizes = [];
  const executor = {
    ...IN_THIS_THREAD,
    explore(job) {
      const result = explore(job);
      sizes.push(result.tally.schedules);
      return result;
    },
  };
  const request = {
    scenario: scenario({ lock: { preset: "watchdog" } }),
    goals: ["overlap"],
    kinds: ["throw", "drop"],
  };
  const result = await search({ ...request, maxFaults: 4, maxSchedules: 3000 }, executor);
  expect(result).toMatchObject({ size: 4, schedules: 3000, outOfBudget: true });
  expect(Math.max(...sizes)).toBeLessThan(100);
});

test.each([
  [{ preset: "token-lua", nodes: 5 }, { preset: "token-lua" }],
  [{ preset: "redlock", nodes: 5 }, { preset: "redlock" }],
  [
    { preset: "redlock", nodes: 3 },
    { preset: "redlock", nodes: 3 },
  ],
  [{ preset: "redisson" }, { preset: "redisson", waitReplicas: 0, retryOnError: true, waiterGraceMs: 5000 }],
])("a finding in a file of version 1 with %j states only what its lock needs", async (written, needed) => {
  const { found } = await search(request({ version: 1, lock: written }, "oversell", { kinds: ["pause"] }));
  expect(fileOf(found.scenario).lock).toEqual(needed);
});
