import { getOrAdd } from "../collections";
import type { LockChange, TraceEvent } from "../trace/events";
import { lockServerOf } from "./lock-servers";
import type { Queue, RunState } from "./run-state";
import { MAX_SPANS, SampleLog, type Span, SpanLog } from "./spans";

/** From `atMs` on, the key was due to expire at `expiresAtMs`. */
export interface Lease {
  readonly atMs: number;
  readonly expiresAtMs: number | null;
  /** The tenure's renewals by then. */
  readonly renewals: number;
}

export interface Tenure {
  /** Empty when it stands for clients of the crowd, one after another. */
  readonly owners: readonly string[];
  readonly holds: number;
  readonly leases: SampleLog<Lease>;
  expires: boolean;
  /** How often a command pushed the expiry back. */
  renewals: number;
  /** How many of the crowd's tenures it stands for. */
  turns: number;
  endedBy: LockChange | null;
}

export type KeySpan = Span<Omit<Tenure, "leases"> & { readonly leases: readonly Lease[] }>;

/** What one server really held over time. */
export interface ServerTrack {
  readonly name: string;
  readonly role: "master" | "replica" | "mutex";
  readonly keys: readonly KeySpan[];
  readonly promotedAtMs: readonly number[];
}

export interface QueueTrack {
  /** The service whose mutex it is, or null for the lock servers' one queue. */
  readonly service: string | null;
  readonly samples: readonly (Queue & { readonly atMs: number })[];
}

/** Redlock's majority, or how many of ZooKeeper's servers are up. The crowd's and ZooKeeper's have no owner. */
export interface Quorum {
  readonly owner: string | null;
  readonly count: number;
  /** Servers that had the owner's key when they went down. */
  readonly down: number;
  readonly total: number;
}

export class ServerTracker {
  private readonly logs: ReadonlyMap<string, SpanLog<Tenure>>;
  private readonly changes = new Map<string, number>();
  private readonly promotions = new Map<string, number[]>();
  private readonly queueLogs = new Map<string | null, SampleLog<QueueTrack["samples"][number]>>();
  private readonly quorumLog = new SpanLog<Quorum>();

  constructor(
    private readonly state: RunState,
    private readonly featured: ReadonlySet<string>,
  ) {
    this.logs = new Map(state.serverNames(featured).map((name) => [name, new SpanLog()]));
    this.countQuorum(0);
  }

  /** `state` already includes the event. */
  see(event: TraceEvent): void {
    const { atMs } = event;
    if (event.kind === "lock") this.update(event.server, atMs, event.change, event.by);
    else if (event.kind === "down" || event.kind === "up") this.update(event.process, atMs, null, null);
    else if (event.kind === "failover") getOrAdd(this.promotions, event.to, () => []).push(atMs);
    else if (event.kind === "queue") {
      const isMutex = lockServerOf(this.state.cast).isLocal;
      if (isMutex ? !this.logs.has(event.server) : !this.state.masters.includes(event.server)) return;
      const log = getOrAdd(this.queueLogs, isMutex ? event.server : null, () => new SampleLog());
      log.add({ atMs, length: event.length, front: event.front });
    }
  }

  servers(endMs: number): ServerTrack[] {
    const { masters, replicas } = this.state.cast;
    return [...this.logs].map(([name, log]) => ({
      name,
      role: masters.includes(name) ? "master" : replicas.includes(name) ? "replica" : "mutex",
      keys: log.until(endMs).map((span) => ({ ...span, leases: span.leases.until(endMs) })),
      promotedAtMs: this.promotions.get(name) ?? [],
    }));
  }

  queues(endMs: number): QueueTrack[] {
    return [...this.queueLogs].map(([service, log]) => ({ service, samples: log.until(endMs) }));
  }

  quorum(endMs: number): Span<Quorum>[] {
    return this.quorumLog.until(endMs).filter(({ fromMs, toMs }) => toMs > fromMs);
  }

  private update(server: string, atMs: number, change: LockChange | null, by: string | null): void {
    const log = this.logs.get(server);
    if (log === undefined) return;
    this.countQuorum(atMs);
    const lock = this.state.down.has(server) ? null : this.state.lockOn(server);
    const { current } = log;
    const isCrowds = (owners: readonly string[]): boolean =>
      !owners.some((owner) => this.featured.has(owner));
    const changes = this.changes.get(server) ?? 0;
    // A lane with no room left for single tenures ends in one that stands for all the rest.
    const isFull = changes >= MAX_SPANS - 1;

    if (
      current?.owners.length === 0 &&
      (isFull || (lock === null ? change === "deleted" || change === "replicated" : isCrowds(lock.owners)))
    ) {
      if (lock !== null && change !== "updated") current.turns += 1;
      return;
    }
    if (current !== null && lock?.holds === current.holds && lock.owners.join() === current.owners.join()) {
      if (by !== null && current.expires) current.renewals += 1;
      current.leases.add({ atMs, expiresAtMs: lock.expiresAtMs, renewals: current.renewals });
      current.expires = lock.expiresAtMs !== null;
      return;
    }
    if (current !== null) current.endedBy = change;
    if (lock === null) {
      log.turn(atMs, null);
      return;
    }
    const owners = isFull || isCrowds(lock.owners) ? [] : lock.owners;
    const leases = new SampleLog<Lease>();
    if (owners.length > 0) leases.add({ atMs, expiresAtMs: lock.expiresAtMs, renewals: 0 });
    log.turn(atMs, {
      owners,
      holds: lock.holds,
      leases,
      expires: lock.expiresAtMs !== null,
      renewals: 0,
      turns: 1,
      endedBy: null,
    });
    this.changes.set(server, changes + 1);
  }

  private countQuorum(atMs: number): void {
    const state = this.state;
    const { masters, replicas } = state.cast;
    const countUp = (servers: readonly string[]): number =>
      servers.filter((name) => !state.down.has(name)).length;
    if (lockServerOf(state.cast).hasSessions) {
      const all = [...masters, ...replicas];
      this.quorumLog.set(atMs, { owner: null, count: countUp(all), down: 0, total: all.length });
    } else if (masters.length > 1) {
      const total = masters.length;
      const owner = state.holderOn(masters);
      if (owner !== undefined && this.featured.has(owner)) {
        const keys = state.keysOf(owner);
        const count = countUp(keys);
        this.quorumLog.set(atMs, { owner, count, down: keys.length - count, total });
      } else if (this.quorumLog.current?.owner !== null) {
        // The crowd's majorities make one span, gaps and all.
        this.quorumLog.set(
          atMs,
          owner === undefined ? null : { owner: null, count: state.majority, down: 0, total },
        );
      }
    }
  }
}
