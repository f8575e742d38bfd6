import { unmet } from "../../../sim/checks/expectation";
import { type Mishap, mishapsOf } from "../../../sim/checks/mishaps";
import { LOCKS, type Preset } from "../../../sim/names";
import type { Run } from "../../../sim/run";
import { withFix } from "../../../sim/scenario/fix";
import { withPreset } from "../../../sim/scenario/presets";
import { revised } from "../../../sim/scenario/revise";
import type { Scenario } from "../../../sim/scenario/schema";
import { t } from "../../words";
import { plain } from "../../words/phrase";
import { describeFailure } from "../../words/scripts";
import { describeMishap, describeMismatch, describeUnjudged } from "../../words/verdict";
import type { Check, RunOptions } from "./types";

/** Those that `"violations": []` lets through, though nobody who writes that would want them. */
const SILENT_MISHAPS: readonly Mishap["kind"][] = [
  "no-effect",
  "vanished",
  "untold",
  "failed",
  "told-sold-out",
];

/** The scenario under another preset or seed, without what its file says of its own run. */
export const variantOf = (
  scenario: Scenario,
  { lock = scenario.lock.preset, seed = scenario.seed }: RunOptions,
): Scenario => revised(scenario, withPreset({ ...scenario, seed }, lock));

/** An entry that says nothing, as `{"clients": {}}` does, is none. */
const expectsOf = (scenario: Scenario, preset: Preset): boolean =>
  Object.entries(scenario.expect?.[preset] ?? {}).some(
    ([field, value]) => value !== undefined && (field !== "clients" || Object.keys(value).length > 0),
  );

export const expectedPresets = (scenario: Scenario): Preset[] =>
  LOCKS.filter((preset) => expectsOf(scenario, preset));

/** The runs that a scenario and its fix expect something of. With `orOwn`, one that expects nothing runs as it is. */
export function runsToCheck(
  file: Scenario,
  orOwn = false,
): { lock: Preset; fix: boolean; scenario: Scenario }[] {
  return [file, ...(file.fix ? [withFix(file)] : [])].flatMap((scenario) => {
    const expected = expectedPresets(scenario);
    const locks = expected.length === 0 && orOwn ? [scenario.lock.preset] : expected;
    return locks.map((lock) => ({ lock, fix: scenario !== file, scenario: withPreset(scenario, lock) }));
  });
}

/** The differences from the `expect` for the run's preset, or null if there is none. */
export function unmetIn({ scenario, verdict }: Pick<Run, "scenario" | "verdict">): string[] | null {
  const { preset } = scenario.lock;
  if (!expectsOf(scenario, preset)) return null;
  return unmet(scenario.expect?.[preset] ?? {}, verdict).map((mismatch) => plain(describeMismatch(mismatch)));
}

/** Whether all that keeps a run from meeting its `expect` is what was not judged. */
export function isUndecided({ scenario, verdict }: Pick<Run, "scenario" | "verdict">): boolean {
  const mismatches = unmet(scenario.expect?.[scenario.lock.preset] ?? {}, verdict);
  return mismatches.length > 0 && mismatches.every(({ field }) => field === "unjudged");
}

/** A run held against its `expect`, with what limits a pass. */
export function checked(run: Pick<Run, "scenario" | "verdict">): Omit<Check, "lock" | "fix"> {
  const { verdict } = run;
  const unmet = unmetIn(run) ?? [];
  const [mishap] = verdict.violations.length === 0 ? mishapsOf(verdict) : [];
  const targetless = verdict.unfired.filter((index) => !verdict.missed.includes(index));
  const notes = [
    ...verdict.failedScripts.map(describeFailure),
    ...(verdict.unjudged.length > 0 ? [describeUnjudged(verdict.unjudged)] : []),
    ...(mishap && SILENT_MISHAPS.includes(mishap.kind)
      ? [[t("verdict.aside", { mishap: describeMishap(mishap) })]]
      : []),
    ...targetless.map((index) => [t("fault.targetless", { index: String(index) })]),
  ]
    .map(plain)
    .filter((note) => !unmet.some((difference) => difference.includes(note)));
  return { unmet, ...(isUndecided(run) && { undecided: true }), ...(notes.length > 0 && { notes }) };
}
