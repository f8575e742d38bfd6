import { lazy, type ReactNode } from "react";
import { useStore } from "zustand";
import type { Fault } from "../../../sim/faults";
import type { Playback } from "../../../sim/playback/playback";
import type { Position } from "../../../sim/story/position";
import type { Drawing } from "../../view/timeline/layout/picture";
import { withWords } from "../../words/i18n";
import { OnDemand } from "../ui/Boundary";
import type { Setup } from "./setup";
import { openSheet } from "./sheet";
import type { LabStore } from "./store";

const FaultOverlay = lazy(() => withWords(import("../scenario-editor/fault-overlay/FaultOverlay")));

interface Props {
  readonly lab: LabStore;
  readonly playback: Playback;
  readonly drawing: Drawing;
  readonly position?: Position;
  readonly narrow?: (faults: readonly Fault[]) => Fault[];
}

/** Faults by hand, on the scenario's own run. */
export function LabFaultOverlay({ lab, playback, drawing, position, narrow }: Props): ReactNode {
  const { scenario } = useStore(lab, (state) => state.setup as Setup);
  const cursor = useStore(lab, (state) => state.cursor);
  return (
    <OnDemand>
      <FaultOverlay
        drawing={drawing}
        playback={playback}
        cursor={cursor}
        position={position}
        narrow={narrow}
        scenario={scenario}
        onChange={(edited, gesture) => lab.getState().change({ scenario: edited }, gesture)}
        milestonesOf={lab.getState().milestones}
        onSeek={lab.getState().seek}
        onEdit={(index) => openSheet({ kind: "fault", index })}
      />
    </OnDemand>
  );
}
