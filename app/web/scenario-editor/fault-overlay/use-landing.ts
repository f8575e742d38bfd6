import { useEffect, useState } from "react";
import type { RunView } from "../../../../sim/playback/playback";
import type { Band } from "../../../../sim/story/fault-tracks";
import type { Engine } from "../../engine/engine";
import { withoutFault } from "../../lab/setup";
import { type Landing, landingOf } from "./landing";

/** Runs the scenario without the band's fault, once that is wanted. Undefined until it has. */
export function useLanding(
  run: RunView,
  band: Band,
  isWanted: boolean,
  milestonesOf: Engine["milestones"],
): Landing | undefined {
  const [known, setKnown] = useState<{ readonly of: Band; readonly landing: Landing } | null>(null);
  const landing = known?.of === band ? known.landing : undefined;
  const isNeeded = isWanted && landing === undefined;
  useEffect(() => {
    if (!isNeeded) return;
    const { scenario, story } = run;
    const clients = story.clients.map(({ id }) => id);
    void milestonesOf(withoutFault(scenario, scenario.faults.indexOf(band.fault)), clients)
      // A script may stop that run. Then the picture is all that there is to go by.
      .catch(() => story.milestones)
      .then((unfaulted) => setKnown({ of: band, landing: landingOf(run, band, unfaulted) }));
  }, [isNeeded, run, band, milestonesOf]);
  return landing;
}
