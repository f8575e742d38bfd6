import { withoutPlace } from "../../sim/checks/failed-scripts";
import type { FailedScript } from "../../sim/checks/verdict";
import { isProgramStop } from "../../sim/sandbox/stop";
import { isScriptStop, type ScriptStop } from "../../sim/servers/lua/stop";
import { t } from ".";
import { type Phrase, phrase } from "./phrase";
import { describeProgramStop } from "./program-stops";

const MOST_CHARACTERS = 300;

export function describeStop(stop: ScriptStop): string {
  const script = JSON.stringify(stop.script);
  if (stop.why === "limit") return t(`script.stopped.${stop.limit}`, { script, maximum: stop.maximum });
  const line = String(stop.line ?? 1);
  return stop.why === "syntax"
    ? t("script.syntax", { script, line, complaint: stop.complaint.slice(0, MOST_CHARACTERS) })
    : t("script.unmodelled", { script, line, feature: stop.feature.slice(0, MOST_CHARACTERS) });
}

/** Why a run threw and gave no result. */
export function describeThrown(thrown: unknown): string {
  if (isProgramStop(thrown)) return describeProgramStop(thrown);
  if (isScriptStop(thrown)) return describeStop(thrown);
  return thrown instanceof Error ? thrown.message : String(thrown);
}

export const describeFailure = ({ script, failures, client, line, reply }: FailedScript): Phrase =>
  phrase(line === null ? "script.returnedError" : "script.failed", {
    script: JSON.stringify(script),
    count: failures,
    line: String(line),
    who: { client },
    reply: withoutPlace(reply).slice(0, MOST_CHARACTERS),
  });
