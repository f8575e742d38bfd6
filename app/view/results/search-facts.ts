import { simulate } from "../../../sim/run";
import { ignoredOptions } from "../../../sim/scenario/presets";
import type { Scenario, ScenarioFile } from "../../../sim/scenario/schema";
import { outcomeOf } from "../../../sim/search/break/outcome";
import type { SearchResult } from "../../../sim/search/break/search";
import type { SearchSettings } from "../../../sim/search/break/settings";
import { regressionText } from "../reports/regression";
import type { SearchFacts } from "./types";

/** A finding as the file that expects it. */
export const regressionFile = (found: Scenario): ScenarioFile =>
  JSON.parse(regressionText(found, simulate(found).verdict));

export function searchFacts(searched: Scenario, settings: SearchSettings, result: SearchResult): SearchFacts {
  const { found, schedules, inconclusive, size, outOfBudget, kinds, failedScripts } = result;
  return {
    found: found !== null,
    outcome: outcomeOf(result),
    lock: searched.lock.preset,
    ...settings,
    kindsTried: settings.kinds.filter((kind) => kinds.includes(kind)),
    schedules,
    inconclusive,
    ...(failedScripts.length > 0 && { scriptErrors: failedScripts }),
    outOfBudget,
    faultsAdded: found ? size : null,
    faultsExhausted: found || outOfBudget ? size - 1 : size,
    ignored: ignoredOptions(searched),
    scenario: found && regressionFile(found.scenario),
  };
}
