import type { ProgramStop } from "../../sim/sandbox/stop";
import { t } from ".";
import { stop as en } from "./en/stop";
import { addWords } from "./i18n";

addWords("stop", { en, zh: () => import("./zh/stop") });

const MOST_CHARACTERS = 300;

const clip = (text: string): string => text.slice(0, MOST_CHARACTERS);

/** Without its place, for an editor that marks the line. */
export function describeProgramCause(stop: ProgramStop): string {
  switch (stop.why) {
    case "limit":
      return t(`stop.limit.${stop.limit}`, { maximum: stop.maximum });
    case "on-disk":
    case "no-file":
      return t(`stop.${stop.why}`, { file: JSON.stringify(clip(stop.file)) });
    case "syntax":
      return t("stop.syntax", { complaint: clip(stop.complaint) });
    case "missing-import":
      return t("stop.missing-import", { specifier: JSON.stringify(clip(stop.specifier)) });
    case "setup-threw":
      return t("stop.setup-threw", { text: clip(stop.text) });
    case "unmodelled":
      return t("stop.unmodelled", { feature: clip(stop.feature) });
    default:
      return t(`stop.${stop.why}`);
  }
}

export function describeProgramStop(stop: ProgramStop): string {
  const cause = describeProgramCause(stop);
  if (stop.place === undefined) return cause;
  return t("stop.at", { file: clip(stop.place.file), line: String(stop.place.line), cause });
}
