import { expect, test, vi } from "vitest";
import { playbackOf } from "../../../sim/playback/playback";
import { simulate } from "../../../sim/run";
import { withChange } from "../../../sim/scenario/change";
import { readScenario } from "../../../sim/scenario/read";
import { fromLibrary } from "../../../sim/testing/scenarios";
import { carryCursor } from "./carry-cursor";
import { createLab } from "./store";

async function openLab(name = "gc-pause") {
  const engine = {
    read: async (text) => readScenario(text),
    parse: async (id) => fromLibrary(id),
    playback: async (scenarios) => playbackOf(scenarios.map((scenario) => simulate(scenario))),
    abandon: vi.fn(),
  };
  const { getState: lab } = createLab(engine);
  const open = (id) => lab().open({ kind: "library", name: id }, async () => id);
  await open(name);
  const setTtl = (value, gesture) =>
    lab().change(
      { scenario: withChange(lab().setup.scenario, { section: "lock", field: "ttlMs", value }) },
      gesture,
    );
  const ttls = () => lab().shown.playback.runs.map(({ scenario }) => scenario.lock.ttlMs);
  return { lab, engine, open, setTtl, ttls };
}

test("undo and redo walk the edits, a gesture counts once, and a new edit ends the future", async () => {
  const { lab, setTtl, ttls } = await openLab();
  const typing = Symbol();
  for (const value of [5, 50, 500]) await setTtl(value, typing);
  await setTtl(700);
  await setTtl(700);
  const seen = [];
  for (const move of ["undo", "undo", "undo", "redo"]) {
    await lab()[move]();
    seen.push(...ttls());
  }
  expect(seen).toEqual([500, 1000, 1000, 500]);
  await setTtl(900);
  await lab().redo();
  expect(ttls()).toEqual([900]);
});

test("opening another scenario can be undone, so it loses no edit", async () => {
  const { lab, open, setTtl, ttls } = await openLab();
  await setTtl(123);
  await open("race");
  await lab().undo();
  expect([lab().shown.setup.origin.name, ttls()]).toEqual(["gc-pause", [123]]);
});

test("an invalid edit is explained, and enters neither the screen nor the history", async () => {
  const { lab, setTtl } = await openLab();
  const { shown, history, setup } = lab();
  await setTtl(-1);
  expect(lab().trouble).toMatchObject({ kind: "edit", problems: [{ path: ["lock", "ttlMs"] }] });
  expect(lab().shown).toBe(shown);
  expect(lab().history).toBe(history);
  expect(lab().setup).toBe(setup);
});

test("a burst of edits to a small run keeps the worker and the cursor's time", async () => {
  const { lab, engine, setTtl, ttls } = await openLab();
  lab().seek(3);
  await Promise.all([2, 20, 2000].map((value) => setTtl(value)));
  expect([ttls(), lab().cursor]).toEqual([[2000], 3]);
  expect(engine.abandon).not.toHaveBeenCalled();
});

test("a fork stays as it was, while another lock follows the edits", async () => {
  const { lab, setTtl, ttls } = await openLab();
  await lab().change({ rival: { kind: "fork", scenario: lab().setup.scenario } });
  await setTtl(500);
  expect(ttls()).toEqual([500, 1000]);
  await lab().change({ rival: { kind: "lock", preset: "redlock" } });
  expect(ttls()).toEqual([500, 500]);
});

test("an incident's fix leaves the screen with the run that it was for", async () => {
  const { lab, setTtl, ttls } = await openLab("incident-failover");
  await lab().change({ rival: { kind: "fix" } });
  expect(ttls()).toHaveLength(2);
  await setTtl(77);
  expect(ttls()).toEqual([77]);
});

test.each([
  [0, [0, 0, 5, 9], 0],
  [1, [0, 0, 5, 9], 1],
  [3, [0, 0, 10, 10, 10], 3],
  [3, [0, 0, 10, 50], 2],
  [4, [0, 0, 80, 95, 300], 3],
  [4, [0, 7], 1],
])("the cursor at stop %i of 0, 0, 10, 10, 100 ms goes in %j to stop %i", (cursor, times, carried) => {
  const playback = (stops) => ({ stops: stops.map((atMs) => ({ atMs })) });
  expect(carryCursor(playback([0, 0, 10, 10, 100]), cursor, playback(times))).toBe(carried);
});

test("a scenario keeps its lineage through edits, Undo and a reload, and shares it with no other", async () => {
  const { lab, open, setTtl } = await openLab();
  const { lineage } = lab().shown;
  await setTtl(700);
  const edited = JSON.parse(JSON.stringify(lab().setup));
  await lab().undo();
  expect(lab().shown.lineage).toBe(lineage);

  await open("failover");
  expect(lab().shown.lineage).not.toBe(lineage);
  await lab().show({ ...edited, origin: { kind: "file", name: "As a link names it" } });
  expect(lab().shown.lineage).toBe(lineage);
  await lab().show({ ...edited, scenario: { ...edited.scenario, seed: 2 } });
  expect(lab().shown.lineage).not.toBe(lineage);
});
