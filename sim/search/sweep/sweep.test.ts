import { describe, expect, test } from "vitest";
import { validateScenario } from "../../scenario/read";
import { fileOf } from "../../scenario/write";
import { scenario } from "../../testing/scenarios";
import { chance, mean } from "./estimates";
import { SWEEP_DEFAULTS } from "./request";
import { runSale } from "./sale";
import { mainDoubts, runBatch, sweep } from "./sweep";

const DEFAULT = { ...SWEEP_DEFAULTS, scenario: scenario() };

/** Two buyers who arrive together, on a network with no delay: cases that can be worked out on paper. */
const pair = (conditions, rest) => ({
  ...SWEEP_DEFAULTS,
  scenario: scenario({ network: { latencyMs: 0 }, lock: { retryMs: 10 } }),
  conditions: {
    ...SWEEP_DEFAULTS.conditions,
    buyers: 2,
    buyersPerSecond: 1e6,
    pausesPerHour: 0,
    crashesPerHour: 0,
    failoversPerHour: 0,
    ...conditions,
  },
  locks: ["token-lua"],
  ...rest,
});

function expectToCover({ low, high }, truth) {
  expect(low).toBeLessThan(truth);
  expect(high).toBeGreaterThan(truth);
}

describe("against cases on paper", () => {
  test("with no faults, a sale oversells when the first buyer's work outlasts the TTL", async () => {
    const request = pair({ workMedianMs: 1000, workP99Ms: 3000 }, { values: [1000, 3000], sales: 4000 });
    const [atMedian, atP99] = await sweep(request);
    // The second buyer polls, so it comes in about 8 ms after the expiry.
    expectToCover(atMedian.oversell, 0.493);
    expectToCover(atP99.oversell, 0.01);
  }, 30_000);

  test("a watchdog oversells when a long pause begins during the work: 1 − e^(−rate × work)", async () => {
    const work = { workMedianMs: 200, workP99Ms: 200 };
    const pauses = { pausesPerHour: 360, pauseMedianMs: 2000, pauseP99Ms: 2000 };
    const [point] = await sweep(
      pair({ ...work, ...pauses }, { locks: ["watchdog"], values: [300], sales: 6000 }),
    );
    // Unless the other buyer is paused too, which is about one time in thirty.
    expectToCover(point.oversell, (1 - Math.exp(-0.1 * 0.2)) * 0.97);
  }, 30_000);

  test("the second buyer waits for the first one's work", async () => {
    const [point] = await sweep(
      pair({ workMedianMs: 400, workP99Ms: 400 }, { locks: ["zookeeper"], values: [1000], sales: 10 }),
    );
    expect(point.meanWaitMs.value).toBe(200);
  });
});

test("no failures is an upper bound, not a zero", async () => {
  const [point] = await sweep({ ...DEFAULT, locks: ["atomic"], values: [1000], sales: 300 });
  expect(point).toMatchObject({ oversells: 0, firstFailure: null });
  expect(point.oversell.high).toBeCloseTo(3 / 300, 3);
});

test("the interval holds whichever way the inconclusive sales would have gone", async () => {
  const request = { ...DEFAULT, locks: ["token-lua"], values: [1000], sales: 20 };
  const pointWith = async (counts) =>
    (await sweep(request, (batch) => ({ ...runBatch(batch), ...counts })))[0];
  const { oversell } = await pointWith({ oversells: 1, inconclusive: 19 });
  expect(oversell).toEqual({ value: 0.05, low: expect.closeTo(0.0089, 4), high: expect.closeTo(1, 9) });
  expect((await pointWith({ oversells: 0, inconclusive: 10 })).oversell.high).toBeCloseTo(0.7007, 4);
});

test("the intervals are the textbook ones", () => {
  expect(chance(10, 100)).toMatchObject({ low: expect.closeTo(0.0552, 4), high: expect.closeTo(0.1744, 4) });
  expect(mean(4, 10, 30)).toMatchObject({ value: 2.5, high: expect.closeTo(3.765, 3) });
});

test("every point has the same buyers and, while both sales last, the same faults", () => {
  const busy = { ...DEFAULT, conditions: { ...DEFAULT.conditions, pausesPerHour: 2000 } };
  const [a, b] = [
    { lock: "token-lua", value: 250 },
    { lock: "redlock", value: 4000 },
  ].map((at) => runSale(busy, at, 3).scenario);
  const early = ({ faults }) => faults.filter(({ atMs }) => atMs < 2000);
  expect(b.clients).toEqual(a.clients);
  expect(early(a).length).toBeGreaterThan(0);
  expect(early(b)).toEqual(early(a));
});

test("a point's failure opens as an ordinary scenario that oversells", async () => {
  const request = { ...DEFAULT, locks: ["token-lua"], values: [250], sales: 50 };
  const [point] = await sweep(request);
  const failing = runSale(request, point, point.firstFailure);
  expect(failing.verdict.oversold).toBeGreaterThan(0);
  expect(validateScenario(JSON.parse(JSON.stringify(fileOf(failing.scenario))))).toMatchObject({ ok: true });
});

test("batches that finish out of order give the same points", async () => {
  const request = { ...DEFAULT, locks: ["token-lua"], values: [250, 500], sales: 260 };
  let started = 0;
  const late = (batch) =>
    new Promise((resolve) => setTimeout(() => resolve(runBatch(batch)), 3 - (started++ % 4)));
  expect(await sweep(request, late)).toEqual(await sweep(request));
});

test("a deadlock is counted, and kept out of the waits", async () => {
  const conditions = { ...DEFAULT.conditions, crashesPerHour: 3000 };
  const [point] = await sweep({ ...DEFAULT, conditions, locks: ["setnx"], values: [1000], sales: 40 });
  expect(point.deadlocks).toBeGreaterThan(0);
  expect(point.meanWaitMs.value).toBeLessThan(1000);
});

test("a sale in which time stands still is inconclusive long before the event budget", () => {
  const request = pair({}, { scenario: scenario({ network: { latencyMs: 0 }, lock: { retryMs: 0 } }) });
  const { verdict, trace } = runSale(request, { lock: "token-lua", value: 1000 }, 0);
  expect(verdict.doubt).toBe("budget");
  expect(trace.eventCount).toBeLessThan(500_000);
});

test.each([
  ["too-many-faults", {}, { workMedianMs: 60_000, workP99Ms: 60_000, pausesPerHour: 36_000 }],
  ["stuck", { lock: { timeoutMs: 1 } }, {}],
  ["no-orders", { lock: { timeoutMs: 1, maxTries: 1 } }, {}],
])("sales that prove nothing give no low risk, and say why: %s", async (doubt, fields, conditions) => {
  const points = await sweep(pair(conditions, { scenario: scenario(fields), values: [1000], sales: 4 }));
  expect(points).toMatchObject([
    { inconclusive: 4, doubts: { [doubt]: 4 }, oversell: { high: expect.closeTo(1) } },
  ]);
  expect(mainDoubts(points)).toEqual([doubt]);
});
