import { unmet } from "../../sim/analysis/expectation";
import type { Run } from "../../sim/run";
import { withFix } from "../../sim/scenario/fix";
import { PRESETS, type Preset } from "../../sim/scenario/names";
import { withPreset } from "../../sim/scenario/presets";
import { revised } from "../../sim/scenario/revise";
import type { Scenario } from "../../sim/scenario/schema";
import { plain } from "../words/phrase";
import { describeMismatch } from "../words/verdict";
import type { RunOptions } from "./types";

/** The scenario under another preset or seed, without what its file says of its own run. */
export const variantOf = (
  scenario: Scenario,
  { lock = scenario.lock.preset, seed = scenario.seed }: RunOptions,
): Scenario => revised(scenario, withPreset({ ...scenario, seed }, lock));

const expectsOf = (scenario: Scenario, preset: Preset): boolean =>
  Object.keys(scenario.expect?.[preset] ?? {}).length > 0;

export const expectedPresets = (scenario: Scenario): Preset[] =>
  PRESETS.filter((preset) => expectsOf(scenario, preset));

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
