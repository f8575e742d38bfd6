import { type Mismatch, unmet } from "../../../sim/checks/expectation";
import { wentWell } from "../../../sim/checks/mishaps";
import type { Verdict } from "../../../sim/checks/verdict";
import type { ViolationKind } from "../../../sim/names";
import { LIMITS } from "../../../sim/scenario/limits";
import type { Scenario } from "../../../sim/scenario/schema";
import { outcomeOf } from "../../../sim/search/break/outcome";
import type { SearchRequest } from "../../../sim/search/break/request";
import type { SearchResult } from "../../../sim/search/break/search";
import { isScriptStop, type ScriptStop, scriptStop } from "../../../sim/servers/lua/stop";
import type { Drill, RepairChallenge } from "./challenge";
import { attackOn, type DrillRun, designOf, drillRuns, type Repair } from "./repair";

/** Where the runs are made: in this thread, or on a pool of workers. */
export interface Bench {
  verdictOf(scenario: Scenario): Promise<Verdict>;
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
  if (repair.script.length > LIMITS.scriptLength)
    throw scriptStop(
      { why: "limit", limit: "sourceLength", maximum: LIMITS.scriptLength },
      challenge.script?.name,
    );
  const design = designOf(challenge, repair);
  const calm = await bench.verdictOf(design);
  // What a search finds with a script that does not even run would only distract from that.
  if (hasFailedScript(calm)) return { outcome: "script-failed", exhibit: design };

  const failure = await firstFailure(drillRuns(design, challenge, repair), bench);
  // A sale that never settles has nothing more to show under faults.
  if (failure && calm.doubt !== null) return failure;
  // A counterexample teaches more than a drill does, but a repair that has lost already is not worth a long search.
  const request = { ...attackOn(design, challenge), ...(failure && { maxFaults: 1 }) };
  const result = await bench.search(request);
  const { found, doubtful } = result;
  if (found) return { outcome: "broken", exhibit: found.scenario, violation: found.kind };
  if (failure) return failure;

  if (!wentWell(calm)) return { outcome: "mishap", exhibit: design };
  if (doubtful) {
    const outcome = hasFailedScript(await bench.verdictOf(doubtful)) ? "script-failed" : "inconclusive";
    return { outcome, exhibit: doubtful };
  }
  return outcomeOf(result) === "none-found"
    ? { outcome: "won", exhibit: design, request, result }
    : { outcome: "cut-short", exhibit: design };
}

/** Any error reply refuses a buyer, though only one with the code FENCED tells it why. */
const isRefusal = (mismatch: Mismatch): boolean =>
  mismatch.field === "clients" && mismatch.expected === "fenced" && mismatch.actual === "error";

async function firstFailure(runs: readonly DrillRun[], bench: Bench): Promise<RepairRuling | undefined> {
  for (const { drill, scenario: exhibit, expect } of runs) {
    const verdict = await bench.verdictOf(exhibit);
    if (hasFailedScript(verdict)) return { outcome: "script-failed", exhibit };
    const mismatches = unmet(expect, verdict).filter((mismatch) => !isRefusal(mismatch));
    // A fault may cost a buyer its order, or the lock. With none, nothing at all may go wrong.
    const isSound = exhibit.faults.length === 0 ? wentWell(verdict) : verdict.doubt === null;
    if (mismatches.length > 0 || !isSound) return { outcome: "drill", exhibit, drill, mismatches };
  }
}
