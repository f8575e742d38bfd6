// The plain data that the API returns and `--json` prints.
import { countsIn } from "../../../sim/checks/expectation";
import type { Run } from "../../../sim/run";
import { isProgramStop } from "../../../sim/sandbox/stop";
import { dotted, type Problem as Mistake } from "../../../sim/scenario/problem";
import { isScriptStop, type ScriptStop } from "../../../sim/servers/lua/stop";
import { traceHash } from "../../../sim/trace/hash";
import { describeProblem } from "../../words/problems";
import { describeProgramStop } from "../../words/program-stops";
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

/** Undefined unless what was thrown is the stop of a script or of a program. */
export function problemOfThrown(thrown: unknown): Problem | undefined {
  if (!isProgramStop(thrown)) return isScriptStop(thrown) ? problemOfStop(thrown) : undefined;
  const { why, place } = thrown;
  const code = why === "unmodelled" ? STOP_CODES.unmodelled : why === "no-program" ? why : `program-${why}`;
  return { message: describeProgramStop(thrown), code, field: "program", ...(place && { place }) };
}

export function runFacts({ scenario, trace, verdict, ignored }: Run): RunFacts {
  return {
    lock: scenario.lock.preset,
    seed: scenario.seed,
    ...countsIn(verdict),
    ...(verdict.workload === "sale" ? { vanished: verdict.vanished } : { workload: verdict.workload }),
    untold: verdict.untold,
    violations: verdict.violations,
    clients: Object.fromEntries(verdict.clients),
    order: verdict.order,
    inconclusive: verdict.doubt !== null,
    inconclusiveBecause: verdict.doubt,
    ...(verdict.unjudged.length > 0 && { unjudged: verdict.unjudged }),
    unfired: verdict.unfired,
    ignored,
    ...(verdict.failedScripts.length > 0 && { scriptErrors: verdict.failedScripts }),
    events: trace.eventCount,
    traceHash: traceHash(trace),
  };
}
