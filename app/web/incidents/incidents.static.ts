import type { Verdict } from "../../../sim/checks/verdict";
import { simulate } from "../../../sim/run";
import { loadProgram } from "../../../sim/sandbox/load";
import { withFix } from "../../../sim/scenario/fix";
import type { Scenario } from "../../../sim/scenario/schema";
import { LIBRARY_FILES } from "../lab/library-files";
import type { Incident } from "./incident";

async function verdictOf(scenario: Scenario): Promise<Verdict> {
  await loadProgram(scenario);
  return simulate(scenario).verdict;
}

/** One at a time, since only the last few programs stay loaded. */
async function runAll(): Promise<Incident[]> {
  const incidents = [];
  for (const [id, scenario] of LIBRARY_FILES) {
    if (!scenario.source || !scenario.fix) continue;
    incidents.push({
      id,
      scenario,
      failure: await verdictOf(scenario),
      fixed: await verdictOf(withFix(scenario)),
    });
  }
  return incidents;
}

/** Every library scenario that has a source and a fix, run by the build both without the fix and with it. */
export const INCIDENTS: readonly Incident[] = await runAll();
