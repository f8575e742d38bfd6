import type { Language } from "../clients/listing/dialects";
import { type Listing, listingOf } from "../clients/listing/listing";
import { StateLog } from "../clients/machines/state-log";
import { type Run, type RunOptions, simulate } from "../run";
import type { Scenario } from "../scenario/schema";
import type { Position } from "../story/position";
import { type ScriptReport, scriptReportsOf } from "./script-reports";
import { followOccupancy, type Presence } from "./state-occupancy";

export interface ObservedRun extends Run {
  /** Only if the run was made by `simulateObserved`. */
  readonly states?: StateLog;
}

/** The same run as `simulate` gives, with the states that its machines went through. */
export function simulateObserved(
  scenario: Scenario,
  options: Omit<RunOptions, "interpreter"> = {},
): ObservedRun {
  const states = new StateLog();
  return { ...simulate(scenario, { ...options, interpreter: states.interpreter }), states };
}

/** What a run's clients execute, and where in it they are. */
export interface CodeView {
  readonly listings: Readonly<Record<Language, Listing>>;
  readonly scripts: readonly ScriptReport[];
  /** One list for each position, or none at all if the run was not observed. */
  readonly occupancy: readonly (readonly Presence[])[];
}

export function codeViewOf(
  run: ObservedRun,
  featured: readonly string[],
  positions: readonly Position[],
): CodeView {
  const { scenario, trace, states } = run;
  return {
    listings: { java: listingOf(scenario, "java"), node: listingOf(scenario, "node") },
    scripts: scriptReportsOf(run),
    occupancy: states === undefined ? [] : positions.map(followOccupancy(states, trace, featured)),
  };
}
