import { buyersWith, wentWell } from "../../sim/checks/mishaps";
import type { Verdict } from "../../sim/checks/verdict";
import type { RunView } from "../../sim/playback/playback";
import { t } from ".";
import { list } from "./phrase";

const MOST_REFUSED = 3;

/** A lock that failed and a store that made up for it. Naming only the first would pass a fix off as a failure. */
function containedHarm(verdict: Verdict): string | null {
  const kinds = new Set(verdict.violations.map(({ kind }) => kind));
  const worst = kinds.has("overlap") ? "overlap" : "lost-lock";
  const refused = buyersWith(verdict, "fenced");
  const isContained = [...kinds].every((kind) => kind === "overlap" || kind === "lost-lock");
  return isContained && refused.length > 0 && verdict.oversold === 0
    ? t(`page.harm.contained.${worst}`, { refused: list(refused, "and", MOST_REFUSED) })
    : null;
}

/** The headline of a conclusive run that breaks a rule and does no harm, or does an incident's harm and breaks none. */
export function mixedVerdict({ scenario, verdict }: Pick<RunView, "scenario" | "verdict">): string | null {
  if (verdict.doubt) return null;
  if (verdict.violations.length > 0) return containedHarm(verdict);
  return wentWell(verdict) && scenario.source && scenario.fix ? t("page.harm.reported") : null;
}
