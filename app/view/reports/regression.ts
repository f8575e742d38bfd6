import { expectationOf } from "../../../sim/checks/expectation";
import type { Verdict } from "../../../sim/checks/verdict";
import type { Scenario } from "../../../sim/scenario/schema";
import { fileOf } from "../../../sim/scenario/write";

export const scenarioText = (scenario: Scenario): string => `${JSON.stringify(fileOf(scenario), null, 2)}\n`;

/**
 * A file that expects this verdict of this scenario. What it expected of other locks or of a fix is left
 * behind, since an edit may have made that false.
 */
export const regressionText = (scenario: Scenario, verdict: Verdict): string =>
  scenarioText({ ...scenario, fix: undefined, expect: { [scenario.lock.preset]: expectationOf(verdict) } });
