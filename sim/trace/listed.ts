import { type Fact, isMessageKind, type Stamp, type Trace, type TraceEvent } from "./events";

const isFact = (event: TraceEvent): event is Fact & Stamp => !isMessageKind(event.kind);

/** The trace of events that are unpacked already, such as those that came from another thread. */
export const listedTrace = (
  { header, cast }: Pick<Trace, "header" | "cast">,
  events: readonly TraceEvent[],
): Trace => ({
  header,
  cast,
  eventCount: events.length,
  facts: events.filter(isFact),
  at: (index) => events[index],
  [Symbol.iterator]: () => events.values(),
});
