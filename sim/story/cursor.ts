// Kept apart from trace-view.ts, so that a view can move its cursor without loading the engine.

import type { Step } from "./steps";
import type { Stop, TracePlayback, TraceView } from "./trace-view";

/** Whether a step is about this event. Any other is to be seen only among the single events. */
export const hasStep = ({ story }: TraceView, event: number): boolean =>
  story.steps.some(({ tells }) => tells.includes(event));

/** The stop whose step is about this event of this run, or else the first by which it has happened. */
export function stopOfEvent({ runs, stops }: TracePlayback, side: number, event: number): number {
  const steps = runs[side]?.story.steps ?? [];
  const own = steps.findIndex(({ tells }) => tells.includes(event));
  const index = own >= 0 ? own : steps.findIndex((step) => step.event >= event);
  return stops.findIndex((stop) => stop.steps[side]?.index === index);
}

/** The step that each run has reached at a stop. */
export const stepsAt = (
  { runs }: TracePlayback,
  stop: Stop,
): { readonly step: Step; readonly isNew: boolean }[] =>
  stop.steps.map(({ index, isNew }, side) => ({ step: runs[side]?.story.steps[index] as Step, isNew }));

/** The next stop with a violation, going round to the first after the last. */
export function nextViolation(playback: TracePlayback, cursor: number): number | undefined {
  const found = playback.stops.flatMap((stop, at) =>
    stepsAt(playback, stop).some(({ step, isNew }) => isNew && step.violations.length > 0) ? [at] : [],
  );
  return found.find((at) => at > cursor) ?? found[0];
}

/** The event of a run's next violation, with a step or without, going round. `event` is as for `trackOf`. */
export function nextViolationEvent(
  { story, violationEvents }: TraceView,
  cursor: number,
  event: number | null,
): number | undefined {
  const step = story.steps[cursor];
  const seen = event ?? step?.violations.at(-1)?.event ?? step?.tells[0] ?? step?.event ?? -1;
  return violationEvents.find((at) => at > seen) ?? violationEvents[0];
}

/** The places that the cursor moves between: a playback's stops, or else the events of its one run. */
export interface Track {
  readonly unit: "step" | "event";
  /** From 0, which is before anything has happened, to `last`. */
  readonly place: number;
  readonly last: number;
  /** The next place with a violation, going round. */
  readonly violation: number | undefined;
}

/** `event` is a trace index, or null when going by steps. Two runs share only their steps. */
export function trackOf(playback: TracePlayback, cursor: number, event: number | null): Track {
  const [run, rival] = playback.runs;
  if (event === null || run === undefined || rival !== undefined) {
    const last = playback.stops.length - 1;
    return { unit: "step", place: cursor, last, violation: nextViolation(playback, cursor) };
  }
  const next = nextViolationEvent(run, cursor, event);
  return {
    unit: "event",
    place: event + 1,
    last: run.events,
    violation: next === undefined ? next : next + 1,
  };
}
