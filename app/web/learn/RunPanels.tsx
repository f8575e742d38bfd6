import { type ReactNode, useState } from "react";
import { stopOfEvent } from "../../../sim/story/cursor";
import type { Card } from "../../course/cards";
import { marksAt } from "../code-panel/marks";
import type { NodeProps } from "../code-panel/NodeTab";
import { Caption } from "../run/Caption";
import { Moment } from "../run/Moment";
import { VerdictLine } from "../run/VerdictLine";
import { Legend } from "../timeline/Legend";
import { Timeline } from "../timeline/Timeline";
import { LessonCode } from "./LessonCode";

interface Props extends Pick<NodeProps, "onOpen"> {
  readonly card: Card;
}

/** As much of the run as a card may show. A question has only the code, and nothing of how it ends. */
export function RunPanels({ card, onOpen }: Props): ReactNode {
  const { kind, playback, run, code } = card;
  const [look, setLook] = useState<{ readonly card: Card; readonly cursor: number }>();
  /** Where the learner has put the cursor, if they have. */
  const own = look?.card === card ? look.cursor : undefined;
  const seek = (stop: number): void => setLook({ card, cursor: Math.min(stop, card.cursor) });
  // At 0 the timeline has the whole run in plain view, and the code has nobody in it.
  const cursor = own ?? (kind === "step" ? card.cursor : 0);

  return (
    <div className={kind === "question" ? "showing only-code" : "showing"}>
      {kind !== "question" && (
        <Timeline
          playback={playback}
          cursor={cursor}
          onSeek={seek}
          hidesFuture={kind === "step"}
          furthest={card.cursor}
          isSmall
        />
      )}
      {kind === "why" && (
        <div className="card">
          <VerdictLine run={run} onSeek={(_, event) => seek(stopOfEvent(playback, 0, event))} />
        </div>
      )}
      {own !== undefined && <Caption playback={playback} cursor={own} />}
      <div className="beside">
        <LessonCode
          run={run}
          spotlight={code}
          onOpen={onOpen}
          isAlone={kind === "question"}
          marks={cursor > 0 ? marksAt(run, cursor) : []}
        />
        {kind !== "question" && <Moment run={run} cursor={own ?? card.cursor} />}
      </div>
      {kind !== "question" && <Legend hasMessages />}
    </div>
  );
}
