import { useMemo } from "react";
import { useStore } from "zustand";
import type { Playback } from "../../../sim/playback/playback";
import { isSame } from "../../../sim/scenario/revise";
import type { Scenario } from "../../../sim/scenario/schema";
import type { Lab, LabStore } from "./store";

export const useVerdictHidden = (lab: LabStore): boolean => useStore(lab, (state) => state.isVerdictHidden);

/** Whether runs of this scenario would tell what a Lab hides: under any lock, they have its buyers and faults. */
export const wouldGiveAway = ({ isVerdictHidden, history }: Lab, { clients, faults }: Scenario): boolean =>
  isVerdictHidden &&
  [history?.present.setup.scenario, history?.present.original].some(
    (hidden) => isSame(hidden?.clients, clients) && isSame(hidden?.faults, faults),
  );

/** To call the second run "the fix" would tell that the first one fails. */
function withNeutralRoles(playback: Playback): Playback {
  if (playback.runs[0]?.role !== "fix.own") return playback;
  const runs = playback.runs.map(
    (run, side) => ({ ...run, role: side === 0 ? "change.own" : "change.rival" }) as const,
  );
  return { ...playback, runs };
}

/** The playback with its runs named as the audience may know them. */
export function useToldPlayback(lab: LabStore, playback: Playback): Playback {
  const isHidden = useVerdictHidden(lab);
  return useMemo(() => (isHidden ? withNeutralRoles(playback) : playback), [isHidden, playback]);
}

/** A scenario for an editor to show, and apart from it the fields that can tell how its run ends. */
export function withoutSpoilers({ title, story, source, fix, expect, ...scenario }: Scenario): {
  readonly scenario: Scenario;
  readonly spoilers: Partial<Scenario>;
} {
  const spoilers = Object.entries({ title, story, source, fix, expect }).filter(
    ([, value]) => value !== undefined,
  );
  return { scenario, spoilers: Object.fromEntries(spoilers) };
}
