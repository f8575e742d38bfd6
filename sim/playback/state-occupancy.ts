import type { MachineState, Move } from "../clients/machines/state-log";
import { getOrAdd } from "../collections";
import type { Position } from "../story/position";
import type { Trace } from "../trace/events";
import type { Whereabouts } from "./line-moves";

/** Who is in one state of a machine, or at one line of a program. */
export interface Presence extends Whereabouts {
  /** The featured clients. A client with two watchdogs can be here twice. */
  readonly clients: readonly string[];
  /** How many of the rest. Those that have crashed are not counted. */
  readonly others: number;
}

/** The threads of a run, as its moves are replayed. */
class ThreadStates {
  private readonly featuredThreads = new Map<number, Move>();
  private readonly otherThreads = new Map<number, Move>();
  private readonly counts = new Map<MachineState, number>();
  private readonly threadsOf = new Map<string, Set<number>>();

  constructor(private readonly featured: ReadonlySet<string>) {}

  apply(move: Move): void {
    const { thread, client, state } = move;
    this.remove(thread);
    if (state === null) return;
    getOrAdd(this.threadsOf, client, () => new Set()).add(thread);
    if (this.featured.has(client)) {
      this.featuredThreads.set(thread, move);
    } else {
      this.otherThreads.set(thread, move);
      this.counts.set(state, (this.counts.get(state) ?? 0) + 1);
    }
  }

  /** A featured buyer stays where it died, for all to see. */
  crash(client: string): void {
    for (const thread of this.threadsOf.get(client) ?? []) {
      if (this.featuredThreads.get(thread)?.state?.machine !== "buyer") this.remove(thread);
    }
  }

  take(): Presence[] {
    const moves = [...this.featuredThreads.values()].sort((a, b) => a.thread - b.thread);
    const states = new Set([...moves.map(({ state }) => state as MachineState), ...this.counts.keys()]);
    return [...states]
      .map((state) => ({
        ...state,
        clients: moves.filter((move) => move.state === state).map(({ client }) => client),
        others: this.counts.get(state) ?? 0,
      }))
      .filter(({ clients, others }) => clients.length + others > 0);
  }

  private remove(thread: number): void {
    const state = this.otherThreads.get(thread)?.state;
    if (state) this.counts.set(state, (this.counts.get(state) as number) - 1);
    this.otherThreads.delete(thread);
    this.featuredThreads.delete(thread);
  }
}

/** Where every thread is at each position: after that event, and all that it set off at once. Ask in order. */
export function followOccupancy(
  moves: Iterator<Move>,
  trace: Trace,
  featured: readonly string[],
): (position: Position) => Presence[] {
  const threads = new ThreadStates(new Set(featured));
  const crashes = trace.facts.flatMap((fact) =>
    fact.kind === "finish" && fact.result === "crashed" ? [fact] : [],
  );
  let move = moves.next();
  let crashed = 0;
  return ({ event, atMs }) => {
    for (; !move.done && move.value.eventCount <= event + 1 && move.value.atMs <= atMs; move = moves.next()) {
      threads.apply(move.value);
    }
    for (
      let crash = crashes[crashed];
      crash !== undefined && crash.index <= event;
      crash = crashes[++crashed]
    ) {
      threads.crash(crash.client);
    }
    return threads.take();
  };
}
