import { describe, expect, test } from "vitest";
import { actors } from "../../../../e2e/bench/actors";
import { expectationOf, unmet } from "../../../checks/expectation";
import { mishapsOf, wentWell } from "../../../checks/mishaps";
import { simulate } from "../../../run";
import { withPreset } from "../../../scenario/presets";
import { validateScenario } from "../../../scenario/read";
import { fileOf } from "../../../scenario/write";
import { findingsOf } from "../../../story/findings";
import { runProgram, sourceOf, withRedis } from "../../../testing/programs";
import { anyEffect, holds } from "../../../testing/random-scenarios";
import { eventsOf, outcome, run, summarise, when, workloadCases } from "../../../testing/scenarios";
import { traceHash } from "../../../trace/hash";
import { LANGUAGES } from "../../listing/dialects";
import { listingOf } from "../../listing/listing";
import { stackAt } from "../../listing/locate";
import { StateLog } from "../../machines/state-log";

const [payment, job] = [{ type: "payment" }, { type: "job" }];
const values = workloadCases.flatMap(({ name, scenario }) =>
  Object.entries(scenario.expect).map(([lock, expected]) => ({ name, lock, expected, scenario })),
);
const lostReply = { type: "drop", from: "gateway", to: "A", ...when("A", "acting") };
const causesOf = (one) =>
  findingsOf(one)
    .find(({ violation }) => violation.kind === "duplicate")
    .causes.map(({ kind }) => kind);

test("there are 36 recorded values", () => expect(values).toHaveLength(36));

test.each(values)("$name under $lock", ({ scenario, lock, expected }) => {
  expect(unmet(expected, simulate(withPreset(scenario, lock)).verdict)).toEqual([]);
});

test.each([
  [payment, "granted acquired read acting acted writing leave written"],
  [job, "granted acquired read acting leave acted"],
])("a request of %o passes its milestones in turn", (workload, passed) => {
  const { facts } = run({ workload, clients: [{ id: "A" }] }).trace;
  const names = facts.flatMap((fact) => fact.milestone ?? (fact.kind === "leave" ? "leave" : []));
  expect(names.join(" ")).toBe(`${passed} deleting done`);
});

test("without the mark, the store hears nothing and fencing is ignored", () => {
  const one = run({ workload: job, lock: { fencing: "read-write" }, shop: { stock: 3 } });
  expect(eventsOf(one, "send").filter(({ server }) => server === "store")).toEqual([]);
  expect(one.ignored).toEqual(["shop.stock", "lock.fencing"]);
});

describe("a gateway", () => {
  test("whose answer is lost has acted, and its client fails", () => {
    expect(outcome({ workload: payment, faults: [lostReply] })).toMatchObject({
      violations: ["duplicate"],
      effects: 2,
      clients: { A: "error", B: "acted" },
    });
  });

  test("remembers its idempotency keys over a crash", () => {
    const crash = { type: "crash", target: "gateway", restartMs: 10, ...when("A", "acted") };
    const one = run({ workload: { ...job, idempotencyKey: true }, faults: [crash] });
    expect(eventsOf(one, "effect").map(({ action }) => action)).toEqual(["made", "absorbed"]);
  });

  test("that never acts is no violation, and is not clean", () => {
    const { verdict } = run({ workload: job, faults: [{ type: "crash", target: "gateway", atMs: 0 }] });
    expect([verdict.violations, verdict.effects, wentWell(verdict)]).toEqual([[], 0, false]);
    expect(mishapsOf(verdict)[0].kind).toBe("no-effect");
  });

  test("that acted for a client who never heard is not clean either", () => {
    const { verdict } = run({ workload: payment, clients: [{ id: "A" }], faults: [lostReply] });
    expect([verdict.effects, verdict.untold]).toEqual([1, ["A"]]);
  });
});

test.each([
  [{ workload: job }, "acts lets-go gets-in no-mark acts-again"],
  [{ workload: payment, faults: [lostReply] }, "fault acts effect-unheard gets-in finds-no-mark acts-again"],
  [
    { workload: payment, faults: [{ type: "throw", target: "A", ...when("A", "acted") }] },
    "acts fault mark-unwritten gets-in finds-no-mark acts-again",
  ],
  [
    {
      workload: payment,
      lock: { fencing: "write" },
      faults: [{ type: "pause", target: "A", durationMs: 3000, ...when("A", "read") }],
    },
    "fault key-expires gets-in finds-no-mark acts gateway-unfenced acts-again",
  ],
])("a duplicate is explained: %#", (fields, chain) => expect(causesOf(run(fields)).join(" ")).toBe(chain));

describe("a program", () => {
  test.each(values.filter(({ lock, scenario }) => lock === "token-lua" && !scenario.lock.maxTries))(
    "that does what token-lua does gives its value in $name",
    async ({ scenario: { workload, clients, faults }, expected }) => {
      const { verdict } = await runProgram(sourceOf("token.ts"), { workload, clients, faults });
      expect(unmet(expected, verdict)).toEqual([]);
    },
  );

  test("whose signal is aborted does not reach the gateway", async () => {
    const source = withRedis(`await work({ signal: AbortSignal.abort() }).catch(() => {})`);
    expect(summarise(await runProgram(source, { workload: job }))).toMatchObject({
      effects: 0,
      clients: { A: "error", B: "error" },
    });
  });
});

describe("a file", () => {
  const problemsOf = (fields) =>
    validateScenario({ version: 1, clients: [{ id: "A" }], ...fields }).problems?.map(({ code }) => code);

  test.each([
    { workload: payment, lock: { preset: "atomic" } },
    { workload: payment, expect: { atomic: { effects: 1 } } },
    { workload: payment, expect: { none: { oversold: 0 } } },
    { workload: job, expect: { none: { violations: ["oversell"] } } },
    { workload: job, fix: { summary: "", change: {}, expect: { clients: { A: "bought" } } } },
    { expect: { none: { effects: 1 } } },
    { faults: [{ type: "crash", target: "A", ...when("A", "acted") }] },
  ])("may not name what another workload has: %j", (fields) => {
    expect(problemsOf(fields)).toEqual(["other-workload"]);
  });

  test("is told which field of a payment it misspelt", () => {
    const { problems } = validateScenario({
      version: 1,
      clients: { count: 1 },
      workload: { ...payment, donemark: true },
    });
    expect(problems).toMatchObject([{ code: "unknown-field", suggestion: "doneMark" }]);
  });

  test("may call a client gateway only in a sale", () => {
    const clients = [{ id: "gateway" }];
    expect([problemsOf({ clients }), problemsOf({ clients, workload: job })]).toEqual([
      undefined,
      ["server-name"],
    ]);
    expect(problemsOf({ faults: [{ type: "crash", target: "gateway", atMs: 0 }] })).toEqual(["unknown-name"]);
  });
});

describe("in any payment or job", () => {
  test("the effects are the calls that the gateway served, or one under an idempotency key", () => {
    holds(
      anyEffect(),
      (one) => {
        const { trace, verdict } = simulate(one, { eventBudget: 5000 });
        const served = eventsOf({ trace }, "execute").filter(
          ({ call }) => trace.at(call).server === "gateway",
        ).length;
        const effects = one.workload.idempotencyKey ? Math.min(1, served) : served;
        expect(verdict.effects).toBe(effects);
        expect(verdict.violations.filter(({ kind }) => kind === "duplicate")).toHaveLength(
          Math.max(0, effects - 1),
        );
        expect(unmet(expectationOf(verdict), verdict)).toEqual([]);
        expect(validateScenario(fileOf(one)).scenario).toEqual(one);
      },
      150,
    );
  });

  test("the memoised machines agree with XState's own, and every state has its line", () => {
    holds(
      anyEffect(),
      (one) => {
        const log = new StateLog();
        const hashOf = (interpreter) => traceHash(simulate(one, { interpreter, eventBudget: 2000 }).trace);
        expect(hashOf(log.interpreter)).toBe(hashOf(actors));
        const visited = new Set(
          [...log.moves()].flatMap(({ state }) => (state?.machine === "buyer" ? state.path : [])),
        );
        for (const listing of LANGUAGES.map((language) => listingOf(one, language)))
          for (const path of visited) expect(listing[0], path).toContain(stackAt(listing, path)[0]);
      },
      100,
    );
  });
});
