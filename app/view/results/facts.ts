// The plain data that the API returns and `--json` prints.
import type { Run } from "../../../sim/run";
import { dotted, type Problem as Mistake } from "../../../sim/scenario/problem";
import type { ScriptStop } from "../../../sim/servers/lua/stop";
import { traceHash } from "../../../sim/trace/hash";
import { describeProblem } from "../../words/problems";
import { describeStop } from "../../words/scripts";
import type { Problem, RunFacts } from "./types";

export const problemOf = (mistake: Mistake): Problem => ({
  message: describeProblem(mistake),
  code: mistake.code,
  field: dotted(mistake.path),
  ...mistake.place,
});

const STOP_CODES = { limit: "script-limit", syntax: "script-syntax", unmodelled: "not-modelled" } as const;

export const problemOfStop = (stop: ScriptStop): Problem => ({
  message: describeStop(stop),
  code: STOP_CODES[stop.why],
  field: `scripts.${stop.script}`,
});

export function runFacts({ scenario, trace, verdict, ignored }: Run): RunFacts {
  return {
    lock: scenario.lock.preset,
    seed: scenario.seed,
    sold: verdict.sold,
    left: verdict.left,
    oversold: verdict.oversold,
    vanished: verdict.vanished,
    untold: verdict.untold,
    violations: verdict.violations,
    clients: Object.fromEntries(verdict.clients),
    order: verdict.order,
    inconclusive: verdict.doubt !== null,
    inconclusiveBecause: verdict.doubt,
    unfired: verdict.unfired,
    ignored,
    ...(verdict.failedScripts.length > 0 && { scriptErrors: verdict.failedScripts }),
    events: trace.eventCount,
    traceHash: traceHash(trace),
  };
}
