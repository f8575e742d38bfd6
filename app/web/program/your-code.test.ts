import { expect, test } from "vitest";
import { programStop } from "../../../sim/sandbox/stop";
import { SHIPPED_VERSIONS } from "../../../sim/sandbox/versions";
import { withPreset } from "../../../sim/scenario/presets";
import { readScenario } from "../../../sim/scenario/read";
import { fromLibrary } from "../../../sim/testing/scenarios";
import { createLab } from "../lab/store";
import { codeDrafts } from "./drafts";
import { earlierCode, keepCode } from "./earlier-code";
import { openAsYourCode } from "./open";
import { STARTS } from "./starts";
import { noteSeen } from "./your-code";

const NO_RUNS = { runs: [], stops: [{ atMs: 0 }] };

/** A lab on gc-pause whose engine runs nothing, and stops at code that says "broken". */
async function openLab(rows?) {
  const lab = createLab({
    read: async (text) => readScenario(text),
    parse: async (name) => fromLibrary(name),
    async playback(scenarios) {
      const { program } = scenarios.find(({ lock }) => lock.preset === "program") ?? {};
      if (program?.file) throw programStop({ why: "on-disk", file: program.file });
      if (program?.source === "broken") throw programStop({ why: "no-default-export" });
      return NO_RUNS;
    },
    abandon: () => {},
  });
  const origin = { kind: "library", name: "gc-pause" };
  await lab.getState().show({ origin, scenario: fromLibrary("gc-pause"), rival: null, rows });
  const scenario = () => lab.getState().shown.setup.scenario;
  const choose = (preset) => lab.getState().change({ scenario: withPreset(scenario(), preset) });
  return { lab, scenario, choose };
}

test("each shipped package has a start", () => {
  expect(Object.keys(STARTS)).toEqual([...SHIPPED_VERSIONS.keys()]);
});

test("the choice brings a start and then the code last seen, and another lock leaves no code behind", async () => {
  const { scenario, choose } = await openLab();
  await choose("program");
  expect(scenario().program).toEqual({ source: STARTS.ioredis() });
  await choose("watchdog");
  expect(scenario()).toEqual(fromLibrary("gc-pause"));
  noteSeen({ source: "mine" });
  await choose("program");
  expect(scenario().program).toEqual({ source: "mine" });
});

test("a module that is opened in a comparison gets a row, which goes on to the next scenario", async () => {
  const { lab, scenario } = await openLab([{ lock: { preset: "setnx" } }, { lock: { preset: "redlock" } }]);
  await openAsYourCode(lab, "mine", "mine.ts");
  await lab.getState().open({ kind: "library", name: "failover" }, async () => "failover");
  expect(lab.getState().setup.rows.map(({ lock }) => lock.preset)).toEqual(["setnx", "redlock", "program"]);
  expect(scenario()).toEqual({ ...fromLibrary("failover"), program: { name: "mine.ts", source: "mine" } });
});

test("a module completes the scenario that named it on the disk", async () => {
  const { lab, scenario } = await openLab();
  const file = { version: 2, clients: { count: 3 }, lock: { preset: "program" }, program: { file: "a.ts" } };
  await lab.getState().open({ kind: "file", name: "a.json" }, async () => JSON.stringify(file));
  expect(lab.getState().trouble.thrown.why).toBe("on-disk");
  await openAsYourCode(lab, "mine", "a.ts");
  expect(scenario()).toMatchObject({ clients: { count: 3 }, program: { name: "a.ts", source: "mine" } });
  expect(scenario().program.file).toBeUndefined();
});

test("a module that cannot run stays as a draft, beside the run from before", async () => {
  const { lab, scenario } = await openLab();
  await openAsYourCode(lab, "mine");
  await openAsYourCode(lab, "broken");
  expect(scenario().program).toEqual({ source: "mine" });
  expect(codeDrafts.get(lab.getState().shown.lineage)).toEqual({ source: "broken" });
});

test("a spell of typing is kept as one entry, even with no storage, and a start as none", () => {
  const before = earlierCode().map(({ code }) => code.source);
  keepCode({ source: STARTS.redlock() });
  keepCode({ source: "a" });
  keepCode({ source: "ab" }, { source: "a" });
  keepCode({ source: "" }, { source: "ab" });
  expect(earlierCode().map(({ code }) => code.source)).toEqual(["ab", ...before]);
});
