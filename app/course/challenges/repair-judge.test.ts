import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { unmet, violationKinds } from "../../../sim/checks/expectation";
import { simulate } from "../../../sim/run";
import { withScript } from "../../../sim/scenario/with-script";
import { CHALLENGES } from ".";
import { designOf, drillRuns, untouched } from "./repair";
import { judgeRepair } from "./repair-judge";
import { startOf } from "./start";
import { allPicks, bench } from "./testing/bench";
import { faultsAmong } from "./testing/random-faults";
import { SCRIPT_ANSWERS, WINNING_SETTINGS } from "./testing/repairs";

const repairs = CHALLENGES.filter(({ kind }) => kind === "repair");
const named = (id) => repairs.find((challenge) => challenge.id === id);

function solutionOf({ id, knobs }) {
  const picks = knobs.map(({ values }, at) => values.indexOf(WINNING_SETTINGS[id][0][at]));
  return { picks, script: Object.values(SCRIPT_ANSWERS[id]?.right ?? {})[0] ?? "" };
}

test.each(repairs)("$id is broken at the start, by a counterexample that runs again", async (challenge) => {
  const ruling = await judgeRepair(challenge, untouched(challenge), bench);
  expect(ruling.outcome).toBe("broken");
  expect(simulate(ruling.exhibit).verdict.violations.map(({ kind }) => kind)).toContain(ruling.violation);
});

test.each(Object.keys(WINNING_SETTINGS))("of all the settings of %s, only the known ones win", async (id) => {
  const challenge = named(id);
  const winners = [];
  for (const picks of allPicks(challenge)) {
    const { outcome } = await judgeRepair(challenge, { picks, script: "" }, bench);
    if (outcome === "won") winners.push(picks.map((pick, at) => challenge.knobs[at].values[pick]));
  }
  expect(winners).toEqual(WINNING_SETTINGS[id]);
});

const expectationBehind = ({ field, client, expected }) => ({
  [field]: client ? { [client]: expected } : expected,
});

describe.each(Object.entries(SCRIPT_ANSWERS))("%s", (id, { right, wrong, raising }) => {
  const challenge = named(id);
  const judged = (script, maxFaults = challenge.threat.maxFaults) =>
    judgeRepair({ ...challenge, threat: { ...challenge.threat, maxFaults } }, { picks: [], script }, bench);
  const [hinted, ...others] = Object.entries(right);

  test(`accepts: ${hinted[0]}`, async () => {
    expect(await judged(hinted[1])).toMatchObject({ outcome: "won" });
  });

  // The whole search takes too long to repeat for each.
  test.each(others)("accepts: %s", async (_, script) => {
    expect(await judged(script, 1)).toMatchObject({ outcome: "won" });
  });

  /** Whether a run shows something under this script, and whether it does under the hinted one. */
  const contrast = (exhibit, script, shows) =>
    [script, hinted[1]].map((source) =>
      shows(simulate(withScript(exhibit, challenge.script.name, source)).verdict),
    );

  test.each(Object.entries(wrong))("refuses, with a run that shows why: %s", async (_, script) => {
    const { outcome, exhibit, violation, mismatches } = await judged(script);
    expect(["broken", "drill"]).toContain(outcome);
    const shows = (verdict) =>
      outcome === "broken"
        ? violationKinds(verdict).includes(violation)
        : unmet(expectationBehind(mismatches[0]), verdict).length > 0;
    expect(contrast(exhibit, script, shows)).toEqual([true, false]);
  });

  test.each(Object.entries(raising))("shows the error of: %s", async (_, script) => {
    const { outcome, exhibit } = await judged(script, 1);
    expect(outcome).toBe("script-failed");
    expect(contrast(exhibit, script, ({ failedScripts }) => failedScripts.length > 0)).toEqual([true, false]);
  });

  test("draws other values for another text, and the same for the same", () => {
    const drawn = (script) =>
      drillRuns(startOf(challenge), challenge, { script }).map(({ scenario }) => scenario);
    expect(drawn("return 1")).toEqual(drawn("return 1"));
    expect(drawn("return 1")).not.toEqual(drawn("return 2"));
  });
});

test("a sale that goes wrong with no fault wins nothing, even with no drill", async () => {
  const challenge = { ...named("no-lock-at-all"), drills: [] };
  const ruling = await judgeRepair(challenge, { picks: [], script: "return nil" }, bench);
  expect(ruling.outcome).toBe("mishap");
});

test("a search that runs out of budget passes nothing", async () => {
  const challenge = named("open-for-business");
  const search = (request) => bench.search({ ...request, maxSchedules: 20 });
  const ruling = await judgeRepair(challenge, solutionOf(challenge), { ...bench, search });
  expect(ruling.outcome).toBe("cut-short");
});

test("a design that leaves buyers stuck under some fault is shown that run, even with no drill", async () => {
  const challenge = { ...named("survive-the-crash"), drills: [] };
  const ruling = await judgeRepair(challenge, { picks: [1, 1, 2], script: "" }, bench);
  expect(ruling.outcome).toBe("inconclusive");
  expect(simulate(ruling.exhibit).verdict.doubt).toBe("stuck");
});

test.each([
  ["never ends", "while true do end", { why: "limit", limit: "steps" }],
  ["is too long", "-".repeat(20_001), { why: "limit", limit: "sourceLength" }],
  ["does not compile", "local left\nif then", { why: "syntax", line: 2 }],
  ["hides a command that the model lacks", "\n\nredis.pcall('GEOPOS', 'a')", { why: "unmodelled", line: 3 }],
])("a script that %s gets no verdict", async (_, script, stop) => {
  const ruling = await judgeRepair(named("no-lock-at-all"), { picks: [], script }, bench);
  expect(ruling).toMatchObject({ outcome: "stopped", stop });
});

test.each(repairs)("the solution of $id holds where the search does not look", (challenge) => {
  const { goals, kinds, aim = {}, maxFaults } = challenge.threat;
  const design = designOf(challenge, solutionOf(challenge));
  const { cast } = simulate(design).trace;
  const [clients, servers] = [cast.clients.map(({ id }) => id), [...cast.masters, ...cast.replicas]];
  const names = { clients, servers }[aim.processes] ?? [...clients, ...servers, "store"];
  const aimed = ({ atMs, when, ...fault }) => ({
    ...fault,
    ...(aim.duringWork ? { when: { client: fault.target, reaches: "read", afterMs: 0 } } : { atMs, when }),
  });
  fc.assert(
    fc.property(
      fc.array(faultsAmong(kinds, names).map(aimed), { minLength: 1, maxLength: maxFaults }),
      (faults) => {
        const { violations } = simulate({ ...design, faults }).verdict;
        expect(violations.filter(({ kind }) => goals.includes(kind))).toEqual([]);
      },
    ),
    { seed: 8, numRuns: 300 },
  );
});
