import { trackLostAtMs } from "../checks/tracking";
import { causes, type Fault, haltsProcess } from "../faults";
import type { ClientResult } from "../names";
import type { Cast, EventOf, HeldLock, TraceEvent } from "../trace/events";
import { Locks } from "../trace/locks";
import type { JudgedTrace } from "./judged-trace";
import { lockServerOf } from "./lock-servers";

/** How far a client has come, as it sees things. One that is `intruding` went inside knowing that it had no lock. */
export type Phase = "absent" | "asking" | "inside" | "intruding" | "leaving" | "finished";

export interface Queue {
  readonly length: number;
  readonly front: readonly string[];
}

/** The state of a run, rebuilt by applying its trace one event at a time. A server is shown with the first lock. */
export class RunState extends Locks {
  readonly cast: Cast;
  /** From this time on, what it says of who holds the lock may be wrong. */
  readonly trackLostAtMs: number;
  left: number;
  sold = 0;
  effects = 0;
  isMarked = false;
  readonly results = new Map<string, ClientResult>();
  readonly inside = new Set<string>();
  readonly queues = new Map<string, Queue>();

  private readonly services: ReadonlyMap<string, string>;
  private readonly phases = new Map<string, Phase>();
  private readonly activeFaults = new Set<Fault>();

  constructor(private readonly run: JudgedTrace) {
    super(run.trace.cast);
    this.cast = run.trace.cast;
    this.trackLostAtMs = trackLostAtMs(run.trace);
    this.left = run.trace.header.stock;
    this.services = new Map(this.cast.clients.map(({ id, service }) => [id, service]));
  }

  override apply(event: TraceEvent): void {
    super.apply(event);
    switch (event.kind) {
      case "start":
        this.phases.set(event.client, "asking");
        break;
      case "enter":
        this.inside.add(event.client);
        this.phases.set(event.client, event.regardless ? "intruding" : "inside");
        break;
      case "leave":
        this.inside.delete(event.client);
        this.phases.set(event.client, "leaving");
        break;
      case "finish":
        this.results.set(event.client, event.result);
        this.phases.set(event.client, "finished");
        break;
      case "queue":
        if (this.of(event.key) === this.first)
          this.queues.set(event.server, { length: event.length, front: event.front });
        break;
      case "stock":
        this.left = event.left;
        if (event.action === "sale") this.sold += 1;
        break;
      case "mark":
        if (event.action !== "refused") this.isMarked = event.action !== "absent";
        break;
      case "effect":
        if (event.action === "made") this.effects += 1;
        break;
      case "fault":
        this.activeFaults.add(this.faultOf(event));
        break;
      case "recover":
        this.activeFaults.delete(this.faultOf(event));
        break;
    }
  }

  /** What the run has come to so far, in its workload's counts. */
  get counts(): { readonly effects: number } | { readonly sold: number; readonly left: number } {
    const { effects, sold, left } = this;
    return this.run.trace.header.effect ? { effects } : { sold, left };
  }

  faultOf({ fault }: EventOf<"fault" | "recover">): Fault {
    return this.run.trace.header.faults[fault] as Fault;
  }

  sendOf({ call }: { readonly call: number }): EventOf<"send"> {
    return this.run.trace.at(call) as EventOf<"send">;
  }

  /** A client's service; any other name is a process already. */
  processOf(name: string): string {
    return this.services.get(name) ?? name;
  }

  isClient(name: string): boolean {
    return this.services.has(name);
  }

  phaseOf(client: string): Phase {
    return this.phases.get(client) ?? "absent";
  }

  /** What keeps a client or a server from running, short of a crash. */
  haltOf(name: string, besides?: Fault): "pause" | "stall" | null {
    let halt: "stall" | null = null;
    for (const fault of this.activeFaults) {
      if (fault === besides || !causes(fault, "halt")) continue;
      if (!haltsProcess(fault)) halt = fault.target === name ? "stall" : halt;
      else if (this.processOf(fault.target) === this.processOf(name)) return "pause";
    }
    return halt;
  }

  /** The lock's servers. A mutex is shown only for the services of these clients. */
  serverNames(featured: Iterable<string>): string[] {
    const { masters, replicas } = this.cast;
    if (!lockServerOf(this.cast).isLocal) return [...masters, ...replicas];
    return [...new Set([...featured].map((id) => this.processOf(id)))];
  }

  /** What a server had when it was last up. */
  lockOn(server: string): HeldLock | null {
    return this.first.on(server);
  }

  /** The current masters that have this client's key. */
  keysOf(client: string): string[] {
    return this.lockOf(client).mastersWith(client);
  }

  holds(client: string): boolean {
    const lock = this.lockOf(client);
    return lockServerOf(this.cast).isLocal
      ? (lock.on(this.processOf(client))?.owners.includes(client) ?? false)
      : lock.isHeldBy(client);
  }

  /** Who has a service's mutex. One that crashed with its service has none. */
  mutexHolders(): string[] {
    const owners = [...this.first.copies.values()].flatMap((lock) => lock?.owners ?? []);
    return owners.filter((owner) => !this.results.has(owner));
  }

  /** Who has the lock that this client wants. */
  holderFor(client: string): string | undefined {
    return this.holderOn(this.serversOf(client), this.lockOf(client));
  }

  /** Where this client's lock lives: its own service, or the current masters. */
  serversOf(client: string): readonly string[] {
    return lockServerOf(this.cast).isLocal ? [this.processOf(client)] : this.masters;
  }

  holderOn(servers: readonly string[], lock = this.first): string | undefined {
    return servers.flatMap((server) => lock.on(server)?.owners ?? []).find((owner) => this.holds(owner));
  }
}
