import { type AnyMachineSnapshot, type AnyStateMachine, initialTransition, transition } from "xstate";
import { getOrAdd } from "../../collections";
import type { Effect } from "./effects";
import type { Signal } from "./signals";

/** One running copy of a machine. `start` and `send` return the effects to carry out, in order. */
export interface Instance {
  start(): readonly Effect[];
  send(signal: Signal): readonly Effect[];
  /** Its thread has ended, in whatever state it was. */
  stop?(): void;
}

/** What an interpreter may see of the thread that it steps. */
interface Stepped {
  readonly client: string;
  readonly world: {
    readonly scheduler: { readonly nowMs: number };
    readonly recorder: { readonly eventCount: number };
  };
}

export type Interpreter = (machine: AnyStateMachine, thread: Stepped) => Instance;

/** A snapshot that is shared by every copy in that state, with the transitions seen from it so far. */
interface State {
  readonly snapshot: AnyMachineSnapshot;
  readonly edges: (Edge | undefined)[];
}

interface Edge {
  readonly to: State;
  readonly effects: readonly Effect[];
}

type Transition = readonly [AnyMachineSnapshot, readonly Effect[]];

/** The part of a machine's state graph that runs have visited. XState decides every edge, once. */
class Graph {
  readonly entrance: Edge;
  private readonly states = new Map<string, State>();

  constructor(private readonly machine: AnyStateMachine) {
    this.entrance = this.edgeFor(initialTransition(machine));
  }

  explore(from: State, signal: Signal): Edge {
    const edge = this.edgeFor(transition(this.machine, from.snapshot, signal));
    from.edges[signal.id] = edge;
    return edge;
  }

  private edgeFor([snapshot, actions]: Transition): Edge {
    if (snapshot.status === "error") throw snapshot.error;
    const effects = actions.map(({ type, params }) => ({ type, params }));
    const key = JSON.stringify([snapshot.value, snapshot.context, snapshot.status]);
    return { to: getOrAdd(this.states, key, () => ({ snapshot, edges: [] })), effects };
  }
}

class Walker implements Instance {
  private state: State;

  constructor(private readonly graph: Graph) {
    this.state = graph.entrance.to;
  }

  get snapshot(): AnyMachineSnapshot {
    return this.state.snapshot;
  }

  start(): readonly Effect[] {
    return this.graph.entrance.effects;
  }

  send(signal: Signal): readonly Effect[] {
    const edge = this.state.edges[signal.id] ?? this.graph.explore(this.state, signal);
    this.state = edge.to;
    return edge.effects;
  }
}

const graphs = new Map<AnyStateMachine, Graph>();

/** XState's pure `transition()`, memoised over interned snapshots. */
export const memoised = (machine: AnyStateMachine): Walker =>
  new Walker(getOrAdd(graphs, machine, () => new Graph(machine)));
