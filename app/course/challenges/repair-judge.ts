import { unmet } from "../../../sim/analysis/expectation";
import type { SearchRequest } from "../../../sim/analysis/search/request";
import type { SearchResult } from "../../../sim/analysis/search/search";
import type { RunView } from "../../../sim/analysis/story/stage";
import type { ViolationKind } from "../../../sim/scenario/names";
import type { Scenario } from "../../../sim/scenario/schema";
import type { Drill, RepairChallenge } from "./challenge";
import { attackOn, designOf, drillFor, type Repair } from "./repair";

/** Where the runs are made: in this thread, or on a pool of workers. */
export interface Bench {
  run(scenario: Scenario): Promise<RunView>;
  search(request: SearchRequest): Promise<SearchResult>;
}

/** `exhibit` is the run that shows why. */
export type RepairRuling = { readonly exhibit: Scenario } & (
  | { readonly outcome: "won"; readonly request: SearchRequest; readonly result: SearchResult }
  | { readonly outcome: "broken"; readonly violation: ViolationKind; readonly schedules: number }
  | { readonly outcome: "drill"; readonly drill: Drill }
  | { readonly outcome: "script-failed" | "inconclusive" | "cut-short" }
);

const hasFailedScript = ({ verdict }: RunView): boolean => verdict.failedScripts.length > 0;

/** A repair wins if the whole search finds nothing, leaves no doubt, and every drill comes out right. */
export async function judgeRepair(
  challenge: RepairChallenge,
  repair: Repair,
  bench: Bench,
): Promise<RepairRuling> {
  const design = designOf(challenge, repair);
  // What a search finds with a script that does not even run would only distract from that.
  if (hasFailedScript(await bench.run(design))) return { outcome: "script-failed", exhibit: design };

  const request = attackOn(design, challenge);
  const result = await bench.search(request);
  const { found, schedules, doubtful, outOfBudget } = result;
  if (found) return { outcome: "broken", exhibit: found.scenario, violation: found.kind, schedules };

  for (const drill of challenge.drills) {
    const exhibit = drillFor(design, drill);
    const run = await bench.run(exhibit);
    if (hasFailedScript(run)) return { outcome: "script-failed", exhibit };
    if (run.verdict.doubt !== null || unmet(drill.expect, run.verdict).length > 0)
      return { outcome: "drill", exhibit, drill };
  }

  if (doubtful) {
    const outcome = hasFailedScript(await bench.run(doubtful)) ? "script-failed" : "inconclusive";
    return { outcome, exhibit: doubtful };
  }
  return outOfBudget
    ? { outcome: "cut-short", exhibit: design }
    : { outcome: "won", exhibit: design, request, result };
}
