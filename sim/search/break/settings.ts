import { FAULT_KINDS, type FaultKind } from "../../faults";
import { VIOLATION_KINDS, type ViolationKind } from "../../names";
import type { Scenario } from "../../scenario/schema";
import { harmOf, violationKindsIn } from "../../scenario/workload";
import { type Flaws, flawsOf, listOf, oneOf, type Rule, whole, within } from "../settings";
import { SEARCH_DEFAULTS, SEARCH_LIMITS, type SearchRequest } from "./request";

/** What a user chooses for a search. */
export interface SearchSettings {
  readonly goal: ViolationKind;
  readonly kinds: readonly FaultKind[];
  readonly maxFaults: number;
  readonly mostOfKind: Partial<Record<FaultKind, number>>;
  readonly maxSchedules: number;
}

export const SEARCH_SETTINGS: SearchSettings = {
  goal: "oversell",
  kinds: FAULT_KINDS,
  mostOfKind: {},
  ...SEARCH_DEFAULTS,
};

/** The defaults for one scenario, whose workload says what harm to look for. */
export const searchSettingsFor = (scenario: Scenario): SearchSettings => ({
  ...SEARCH_SETTINGS,
  goal: harmOf(scenario),
});

export const SEARCH_RANGES = {
  maxFaults: whole(0, SEARCH_LIMITS.faults),
  mostOfKind: whole(1, SEARCH_LIMITS.faults),
  maxSchedules: whole(1, SEARCH_LIMITS.schedules),
};

const boundsAmong =
  (kinds: unknown): Rule =>
  (bounds) =>
    Object.entries(bounds ?? { "": 0 })
      .map(
        ([kind, most]) =>
          oneOf(FAULT_KINDS)(kind) ??
          within(SEARCH_RANGES.mostOfKind, "item-out-of-range")(most) ??
          ([kinds].flat().includes(kind) ? undefined : ({ code: "kind-not-searched", kind } as const)),
      )
      .find(Boolean);

export const searchFlaws = (settings: SearchSettings, scenario?: Scenario): Flaws<SearchSettings> =>
  flawsOf(settings, {
    goal: oneOf(scenario ? violationKindsIn(scenario) : VIOLATION_KINDS),
    kinds: listOf(oneOf(FAULT_KINDS), FAULT_KINDS.length),
    maxFaults: within(SEARCH_RANGES.maxFaults),
    mostOfKind: boundsAmong(settings.kinds),
    maxSchedules: within(SEARCH_RANGES.maxSchedules),
  });

export function searchRequest(scenario: Scenario, settings: SearchSettings): SearchRequest {
  const { goal, kinds, maxFaults, mostOfKind, maxSchedules } = settings;
  return { scenario, goals: [goal], kinds, maxFaults, mostOfKind, maxSchedules };
}
