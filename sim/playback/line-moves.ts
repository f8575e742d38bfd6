import type { MachineState, Move } from "../clients/machines/state-log";
import { getOrAdd } from "../collections";
import type { Place, Trace } from "../trace/events";

/** A program's request has lines of the user's own where a preset's has states. */
export interface Whereabouts extends MachineState {
  readonly place?: Place;
}

/** Each request's way through a program. One that has crashed stays where it was. */
export function* lineMoves({ facts }: Trace): Generator<Move> {
  const threads = new Map<string, number>();
  const states = new Map<string, Whereabouts>();
  function stateAt(place: Place): Whereabouts {
    const path = `${place.file}:${place.line}`;
    return getOrAdd(states, path, () => ({ machine: "buyer", path, place }));
  }
  for (const fact of facts) {
    if (fact.kind !== "line" && (fact.kind !== "finish" || fact.result === "crashed")) continue;
    const { client, atMs, index } = fact;
    const thread = getOrAdd(threads, client, () => threads.size);
    yield {
      thread,
      client,
      state: fact.kind === "line" ? stateAt(fact.place) : null,
      atMs,
      eventCount: index + 1,
    };
  }
}
