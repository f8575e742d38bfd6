import type { FailedScript } from "../checks/verdict";
import { SCRIPTS, scriptNameOf } from "../clients/scripts";
import { editsOf, scriptsOf } from "../clients/scripts/used";
import type { ScriptName } from "../names";
import type { Run } from "../run";

/** What became of one script in a run. */
export interface ScriptReport {
  readonly name: ScriptName;
  readonly original: string;
  /** Null if the script is as bundled. */
  readonly edit: string | null;
  /** How often a server ran it. */
  readonly calls: number;
  readonly firstFailure: FailedScript | null;
}

/** One report for each script that the scenario's clients can send. */
export function scriptReportsOf({ scenario, trace, verdict }: Run): ScriptReport[] {
  const edits = new Map(editsOf(scenario));
  const calls = new Map<ScriptName | undefined, number>();
  const underWay = new Map<number, ScriptName | undefined>();
  for (const event of trace) {
    if (event.kind === "send" && event.command[0] === "EVAL")
      underWay.set(event.index, scriptNameOf(event.command[1] as string));
    if (event.kind !== "execute") continue;
    const name = underWay.get(event.call);
    if (underWay.delete(event.call)) calls.set(name, (calls.get(name) ?? 0) + 1);
  }
  return scriptsOf(scenario).map((name) => ({
    name,
    original: SCRIPTS[name],
    edit: edits.get(name) ?? null,
    calls: calls.get(name) ?? 0,
    firstFailure: verdict.failedScripts.find(({ script }) => script === name) ?? null,
  }));
}
