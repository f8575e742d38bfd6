import { useEffect } from "react";
import { getOrAdd } from "../../../sim/collections";
import { isSame } from "../../../sim/scenario/revise";
import type { Scenario } from "../../../sim/scenario/schema";
import type { Challenge } from "../../course/challenges/challenge";
import type { Repair } from "../../course/challenges/repair";
import { startEngine } from "../engine/engine";
import { closeSheet } from "../lab/sheet";
import { createLab, type LabStore } from "../lab/store";
import { inLanguage } from "../learn/Prose";
import { createDrafts, isCount, isText } from "../ui/drafts";

// An attempt, by challenge id: how many hints are open, and the repair or the faults so far.

export const openHints = createDrafts("hints", { isSound: isCount, lifetime: "browser" });

export const repairs = createDrafts("repair", {
  isSound(value): value is Repair {
    const { picks, script }: Partial<Repair> = value ?? {};
    return isText(script) && Array.isArray(picks) && picks.every(isCount);
  },
  lifetime: "browser",
});

/** Only the scenario's reader can tell whether they are faults. */
export const placedFaults = createDrafts<unknown[]>("faults", {
  isSound: Array.isArray,
  lifetime: "browser",
});

const engine = startEngine();
const stores = new Map<Challenge, LabStore>();

/** The store that runs a challenge. Each has its own, so that undo never leads into another's scenario. */
export function useChallengeLab(challenge: Challenge): LabStore {
  const lab = getOrAdd(stores, challenge, () => createLab(engine));
  useEffect(
    () => () => {
      const { isBusy, isPlaying, cancel, togglePlay } = lab.getState();
      // The next challenge needs the engine.
      if (isBusy) cancel();
      if (isPlaying) togglePlay();
      closeSheet();
    },
    [lab],
  );
  return lab;
}

/** Puts a scenario on screen, unless it is there already. */
export function present(lab: LabStore, { title }: Challenge, scenario: Scenario): void {
  const { setup, isBusy, show } = lab.getState();
  if (isBusy || !isSame(setup?.scenario, scenario))
    void show({ origin: { kind: "file", name: inLanguage(title) }, scenario, rival: null });
}
