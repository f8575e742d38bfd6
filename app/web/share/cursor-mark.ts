import type { Playback } from "../../../sim/playback/playback";
import { stepsAt } from "../../../sim/story/cursor";

/** A place of the cursor in the trace's own terms, which stay as they are when the narration changes. */
export interface CursorMark {
  readonly atMs: number;
  /** Which run, and which of its events: several steps can share a millisecond. */
  readonly side: number;
  readonly event: number;
}

/** Null for the overview, before the first step. */
export function markOf(playback: Playback, cursor: number): CursorMark | null {
  const stop = playback.stops[cursor];
  if (cursor === 0 || stop === undefined) return null;
  const steps = stepsAt(playback, stop);
  const side = steps.findIndex(({ isNew }) => isNew);
  return { atMs: stop.atMs, side, event: steps[side]?.step.event ?? 0 };
}

/** The marked step or, if that moment no longer has a step, the next one. */
export function stopOfMark(playback: Playback, mark: CursorMark | null): number {
  if (mark === null) return 0;
  const found = playback.stops.findIndex((stop) => {
    const event = stepsAt(playback, stop)[mark.side]?.step.event ?? Infinity;
    return stop.atMs > mark.atMs || (stop.atMs === mark.atMs && event >= mark.event);
  });
  return found < 0 ? playback.stops.length - 1 : found;
}
