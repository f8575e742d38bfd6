import type { Violation } from "../checks/verdict";
import type { Run } from "../run";
import { type ClientResult, STORE } from "../scenario/names";
import type { HeldLock, TraceEvent } from "../trace/events";
import { CommandLog, type LoggedCommand } from "./command-log";
import { type KeysFrame, keysAt } from "./holdings";
import { type Phase, type Queue, World } from "./world";

const RECENT_COMMANDS = 6;

/** How things really stand for a client. */
export type Truth =
  | { readonly kind: "holds" | "leftBehind" | "free" | "alone" | "shared" | "unheld" | "lockless" }
  | { readonly kind: "lost"; readonly agoMs: number }
  | { readonly kind: "heldBy" | "otherMutex"; readonly holder: string };

export interface ClientFrame {
  readonly id: string;
  readonly phase: Phase;
  readonly result: ClientResult | null;
  readonly halt: "pause" | "stall" | null;
  readonly truth: Truth;
}

export interface ServerFrame extends KeysFrame {
  readonly name: string;
  readonly isDown: boolean;
  readonly isMaster: boolean;
  readonly lock: HeldLock | null;
  readonly queue: Queue | null;
}

/** A time, and the index of the last trace event that has happened by then. */
export interface Position {
  readonly event: number;
  readonly atMs: number;
}

/** The state of a run at one place of the cursor. */
export interface Frame extends Position {
  readonly clients: readonly ClientFrame[];
  readonly servers: readonly ServerFrame[];
  readonly store: KeysFrame & { readonly isDown: boolean };
  readonly left: number;
  readonly sold: number;
  /** How many commands the servers have run. */
  readonly commandCount: number;
  /** The last few of them, oldest first. */
  readonly commands: readonly LoggedCommand[];
}

/** Takes frames of a run. Going forward costs only the events between; going back starts again. */
export class Replay {
  readonly commands: CommandLog;
  readonly #run: Run;
  readonly #featured: readonly string[];
  /** Each client's loss of the lock. */
  readonly #losses: ReadonlyMap<string | undefined, Violation>;
  #world: World;
  #applied = 0;

  constructor(run: Run, featured: readonly string[]) {
    const losses = run.verdict.violations.filter(({ kind }) => kind === "lost-lock");
    this.commands = new CommandLog(run.trace);
    this.#run = run;
    this.#featured = featured;
    this.#losses = new Map(losses.map((loss) => [loss.clients[0], loss]));
    this.#world = new World(run);
  }

  /** `guests` are clients to show besides the featured ones. */
  frameAt(position: Position, guests: readonly string[] = []): Frame {
    const shown = [...new Set([...this.#featured, ...guests])];
    const { event, atMs } = position;
    const world = this.#worldAt(event);
    const commandCount = this.commands.countAt(event);
    const stateOf = (name: string): Frame["store"] => ({
      ...keysAt(this.#run, world, name, position),
      isDown: world.down.has(name),
    });
    return {
      event,
      atMs,
      clients: shown.map((id) => {
        const loss = this.#losses.get(id);
        const lostAgoMs = loss !== undefined && loss.event <= event ? atMs - loss.atMs : null;
        const result = world.results.get(id) ?? null;
        const halt = result === null ? world.haltOf(id) : null;
        return { id, phase: world.phaseOf(id), result, halt, truth: truthOf(id, world, lostAgoMs) };
      }),
      servers: world.serverNames(shown).map((name) => ({
        ...stateOf(name),
        name,
        isMaster: world.masters.includes(name),
        lock: world.lockOn(name),
        queue: world.queues.get(name) ?? null,
      })),
      store: stateOf(STORE),
      left: world.left,
      sold: world.sold,
      commandCount,
      commands: this.commands.slice(commandCount - RECENT_COMMANDS, commandCount),
    };
  }

  #worldAt(event: number): World {
    const { facts } = this.#run.trace;
    if ((facts[this.#applied - 1]?.index ?? -1) > event) {
      this.#world = new World(this.#run);
      this.#applied = 0;
    }
    while ((facts[this.#applied]?.index ?? Infinity) <= event) {
      this.#world.apply(facts[this.#applied++] as TraceEvent);
    }
    return this.#world;
  }
}

function truthOf(client: string, world: World, lostAgoMs: number | null): Truth {
  const phase = world.phaseOf(client);
  const { lockServer } = world.cast;
  if (phase === "inside" && (lockServer === "none" || lockServer === "mutex")) {
    if (world.inside.size > 1) return { kind: "shared" };
    // A mutex is handed over an instant before its new holder enters.
    const holder = world.mutexHolders().find((other) => other !== client);
    return holder === undefined ? { kind: "alone" } : { kind: "otherMutex", holder };
  }
  if (lockServer === "none") return { kind: "lockless" };
  if (world.holds(client)) return { kind: phase === "finished" ? "leftBehind" : "holds" };
  if (phase === "inside") return lostAgoMs === null ? { kind: "unheld" } : { kind: "lost", agoMs: lostAgoMs };
  const holder = world.holderFor(client);
  return holder === undefined ? { kind: "free" } : { kind: "heldBy", holder };
}
