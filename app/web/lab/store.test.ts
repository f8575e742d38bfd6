import { expect, test, vi } from "vitest";
import { playbackOf } from "../../../sim/playback/playback";
import { simulate } from "../../../sim/run";
import { withPreset } from "../../../sim/scenario/presets";
import { readScenario } from "../../../sim/scenario/read";
import { fromLibrary } from "../../../sim/testing/scenarios";
import { FailedDownload } from "../ui/failed-download";
import { createLab } from "./store";

const ORIGIN = { kind: "library", name: "gc-pause" };

/** A lab showing gc-pause, whose later runs finish only when the test says so. */
async function openLab() {
  const runs = [];
  const lab = createLab({
    read: async (text) => readScenario(text),
    parse: async (name) => fromLibrary(name),
    playback: ([scenario]) =>
      new Promise((resolve) => runs.push(() => resolve(playbackOf([simulate(scenario)])))),
    abandon: () => {},
  });
  const finish = async (index) => (await vi.waitUntil(() => runs[index], { interval: 1 }))();
  await Promise.all([lab.getState().open(ORIGIN, async () => "gc-pause"), finish(0)]);
  const choose = (preset) => lab.getState().change({ scenario: withPreset(fromLibrary("gc-pause"), preset) });
  const presets = () =>
    [lab.getState().setup, lab.getState().shown.setup].map(({ scenario }) => scenario.lock.preset);
  return { lab, runs, finish, choose, presets };
}

test("the controls run ahead of the picture, and a late answer to an old change is dropped", async () => {
  const { runs, finish, choose, presets } = await openLab();
  const old = choose("setnx");
  await vi.waitUntil(() => runs[1], { interval: 1 });
  const recent = choose("redlock");
  expect(presets()).toEqual(["redlock", "watchdog"]);
  await Promise.all([recent, finish(2)]);
  await Promise.all([old, finish(1)]);
  expect(presets()).toEqual(["redlock", "redlock"]);
});

test("a scenario that cannot be loaded is reported, and the run and cursor stay", async () => {
  const { lab, presets } = await openLab();
  lab.getState().seek(3);
  await lab.getState().open({ kind: "library", name: "race" }, () => Promise.reject(new Error("HTTP 404")));
  expect(lab.getState()).toMatchObject({
    trouble: { kind: "failed", thrown: { message: "HTTP 404" } },
    cursor: 3,
    isBusy: false,
  });
  expect(presets()).toEqual(["watchdog", "watchdog"]);
});

test("a download that failed can be made again", async () => {
  const { lab, finish } = await openLab();
  const load = vi.fn().mockRejectedValueOnce(new FailedDownload()).mockResolvedValue("race");
  await lab.getState().open({ kind: "library", name: "race" }, load);
  expect(lab.getState().trouble.kind).toBe("download");
  await Promise.all([lab.getState().retry(), finish(1)]);
  expect(lab.getState()).toMatchObject({ trouble: null, shown: { setup: { origin: { name: "race" } } } });
});

test("a hidden run is never on screen with its verdict, as it comes or as it goes", async () => {
  const { lab, finish } = await openLab();
  const told = lab.getState().setup;
  const secret = { ...told, scenario: fromLibrary("race") };
  const leaks = [];
  lab.subscribe(
    ({ shown, isVerdictHidden }) => shown.setup === secret && !isVerdictHidden && leaks.push(shown),
  );
  await Promise.all([lab.getState().show(secret, true), finish(1)]);
  expect(lab.getState().shown.setup).toBe(secret);
  await Promise.all([lab.getState().show(told), finish(2)]);
  expect(leaks).toEqual([]);
  expect(lab.getState().isVerdictHidden).toBe(false);
});
