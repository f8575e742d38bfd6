import { type Mismatch, unmet } from "../../../sim/analysis/expectation";
import { outcomeOf } from "../../../sim/analysis/search/outcome";
import type { SearchRequest } from "../../../sim/analysis/search/request";
import type { SearchResult } from "../../../sim/analysis/search/search";
import { wentWell } from "../../../sim/checks/mishaps";
import type { Verdict } from "../../../sim/checks/verdict";
import { LIMITS } from "../../../sim/scenario/limits";
import type { ViolationKind } from "../../../sim/scenario/names";
import type { Scenario } from "../../../sim/scenario/schema";
import { isScriptStop, type ScriptStop, scriptStop } from "../../../sim/servers/lua/stop";
import type { Drill, RepairChallenge } from "./challenge";
import { attackOn, type DrillRun, designOf, drillRuns, type Repair } from "./repair";

/** Where the runs are made: in this thread, or on a pool of workers. */
export interface Bench {
  verdicts(scenarios: readonly Scenario[]): Promise<readonly Verdict[]>;
  search(request: SearchRequest): Promise<SearchResult>;
}

/** `exhibit` is the run that shows why. A script that was stopped leaves no run to show. */
export type RepairRuling =
  | { readonly outcome: "stopped"; readonly stop: ScriptStop; readonly exhibit?: never }
  | ({ readonly exhibit: Scenario } & (
      | { readonly outcome: "won"; readonly request: SearchRequest; readonly result: SearchResult }
      | { readonly outcome: "broken"; readonly violation: ViolationKind }
      | { readonly outcome: "drill"; readonly drill: Drill; readonly mismatches: readonly Mismatch[] }
      | { readonly outcome: "script-failed" | "mishap" | "inconclusive" | "cut-short" }
    ));

/** A repair wins if the whole search finds nothing, leaves no doubt, and every drill comes out right. */
export async function judgeRepair(
  challenge: RepairChallenge,
  repair: Repair,
  bench: Bench,
): Promise<RepairRuling> {
  try {
    return await rulingOn(challenge, repair, bench);
  } catch (thrown) {
    if (isScriptStop(thrown)) return { outcome: "stopped", stop: thrown };
    throw thrown;
  }
}

const hasFailedScript = ({ failedScripts }: Verdict): boolean => failedScripts.length > 0;

async function rulingOn(challenge: RepairChallenge, repair: Repair, bench: Bench): Promise<RepairRuling> {
  const verdictOf = async (scenario: Scenario): Promise<Verdict> =>
    (await bench.verdicts([scenario]))[0] as Verdict;
  if (repair.script.length > LIMITS.scriptLength)
    throw scriptStop(
      { why: "limit", limit: "sourceLength", maximum: LIMITS.scriptLength },
      challenge.script?.name,
    );
  const design = designOf(challenge, repair);
  const calm = await verdictOf(design);
  // What a search finds with a script that does not even run would only distract from that.
  if (hasFailedScript(calm)) return { outcome: "script-failed", exhibit: design };

  const request = attackOn(design, challenge);
  const result = await bench.search(request);
  const { found, doubtful } = result;
  if (found) return { outcome: "broken", exhibit: found.scenario, violation: found.kind };

  const runs = drillRuns(design, challenge, repair);
  const verdicts = await bench.verdicts(runs.map(({ scenario }) => scenario));
  const failure = runs.map((run, at) => failureOf(run, verdicts[at] as Verdict)).find(Boolean);
  if (failure) return failure;

  if (!wentWell(calm)) return { outcome: "mishap", exhibit: design };
  if (doubtful) {
    const outcome = hasFailedScript(await verdictOf(doubtful)) ? "script-failed" : "inconclusive";
    return { outcome, exhibit: doubtful };
  }
  return outcomeOf(result) === "none-found"
    ? { outcome: "won", exhibit: design, request, result }
    : { outcome: "cut-short", exhibit: design };
}

function failureOf(
  { drill, scenario: exhibit, expect }: DrillRun,
  verdict: Verdict,
): RepairRuling | undefined {
  if (hasFailedScript(verdict)) return { outcome: "script-failed", exhibit };
  const mismatches = unmet(expect, verdict);
  // A fault may cost a buyer its order, or the lock. With none, nothing at all may go wrong.
  const isSound = exhibit.faults.length === 0 ? wentWell(verdict) : verdict.doubt === null;
  if (mismatches.length > 0 || !isSound) return { outcome: "drill", exhibit, drill, mismatches };
}
