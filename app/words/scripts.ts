import { withoutPlace } from "../../sim/checks/failed-scripts";
import type { FailedScript } from "../../sim/checks/verdict";
import type { ScriptStop } from "../../sim/servers/lua/stop";
import { t } from ".";
import { type Phrase, phrase } from "./phrase";

const MOST_CHARACTERS = 300;

export function describeStop(stop: ScriptStop): string {
  const script = JSON.stringify(stop.script);
  if (stop.why === "limit") return t(`script.stopped.${stop.limit}`, { script, maximum: stop.maximum });
  if (stop.why === "unmodelled" && stop.line === undefined)
    return t("script.unmodelledCommand", { feature: stop.feature.slice(0, MOST_CHARACTERS) });
  const line = String(stop.line);
  return stop.why === "syntax"
    ? t("script.syntax", { script, line, complaint: stop.complaint.slice(0, MOST_CHARACTERS) })
    : t("script.unmodelled", { script, line, feature: stop.feature.slice(0, MOST_CHARACTERS) });
}

export const describeFailure = ({ script, failures, client, line, reply }: FailedScript): Phrase =>
  phrase(line === null ? "script.returnedError" : "script.failed", {
    script: JSON.stringify(script),
    count: failures,
    line: String(line),
    who: { client },
    reply: withoutPlace(reply).slice(0, MOST_CHARACTERS),
  });
