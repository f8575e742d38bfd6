import { ObstacleError } from "../../sim/real/obstacle";
import { type RealRun, untilInTime } from "../../sim/real/run";
import { simulate } from "../../sim/run";
import { loadProgram } from "../../sim/sandbox/load";
import type { Scenario } from "../../sim/scenario/schema";
import { Session } from "../proxy/session";
import { runProgramForReal } from "./run";

/** One schedule for real, timed from the start of its servers until all is cleared away. Throws without a verdict. */
export async function timeForReal(
  scenario: Scenario,
  file: string,
): Promise<RealRun & { readonly wallMs: number }> {
  // The first simulation is slow, and is no part of what is timed.
  await loadProgram(scenario);
  simulate(scenario);
  let startMs = 0;
  const result = await untilInTime(() => {
    startMs = performance.now();
    return runProgramForReal(scenario, { file, session: new Session(undefined) });
  });
  if ("code" in result) throw new ObstacleError(result);
  return { ...result, wallMs: performance.now() - startMs };
}
