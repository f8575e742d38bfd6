import { simulate } from "../../../sim/run";
import { withFix } from "../../../sim/scenario/fix";
import { LIBRARY_FILES } from "../lab/library-files";
import type { Incident } from "./incident";

/** Every library scenario that has a source and a fix, run by the build both without the fix and with it. */
export const INCIDENTS: readonly Incident[] = [...LIBRARY_FILES].flatMap(([id, scenario]) => {
  if (!scenario.source || !scenario.fix) return [];
  return { id, scenario, failure: simulate(scenario).verdict, fixed: simulate(withFix(scenario)).verdict };
});
