import type { ViolationKind } from "../names";
import type { Exposure } from "./exposure";
import { THREATS, type ThreatName } from "./matrix";

export interface Risk {
  readonly threat: ThreatName;
  readonly harm: ViolationKind;
}

/** What a change does to a design's exposure. */
export interface Shift {
  readonly ends: readonly Risk[];
  readonly leaves: readonly Risk[];
  readonly adds: readonly Risk[];
  /** The threats under which the search could tell before, and no longer can, or left a program unchecked. */
  readonly undecided: readonly ThreatName[];
}

const risksIn = (exposure: Exposure): Risk[] =>
  THREATS.flatMap((threat) => exposure[threat].found.map((harm) => ({ threat, harm })));

const has = (exposure: Exposure, { threat, harm }: Risk): boolean => exposure[threat].found.includes(harm);

export function shiftBetween(before: Exposure, after: Exposure): Shift {
  // A design that hangs never gets as far as its other failures, so they are not the change's doing.
  const isOld = (risk: Risk): boolean => has(before, risk) || has(before, { ...risk, harm: "deadlock" });
  return {
    ends: risksIn(before).filter((risk) => !has(after, risk) && after[risk.threat].isDecided),
    leaves: risksIn(after).filter(isOld),
    adds: risksIn(after).filter((risk) => !isOld(risk)),
    undecided: THREATS.filter(
      (threat) => after[threat].isUnchecked || (before[threat].isDecided && !after[threat].isDecided),
    ),
  };
}

type Searched = { readonly shift: Shift | null };

/** The fewest risks added first, then the fewest left. */
export const byRisks = ({ shift: a }: Searched, { shift: b }: Searched): number =>
  a && b ? a.adds.length - b.adds.length || a.leaves.length - b.leaves.length : 0;
