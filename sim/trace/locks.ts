import { majorityOf } from "../collections";
import type { Cast, HeldLock, Trace, TraceEvent } from "./events";

/** Who holds what, rebuilt by applying a trace one event at a time. */
export class Locks {
  /** Changes with a failover. */
  masters: readonly string[];
  readonly majority: number;
  readonly down = new Set<string>();
  /** The first lock that the trace names, and in most runs the only one. Until then, nobody holds it. */
  readonly first: Lock = new Lock(this);
  /** In the order in which the trace names them. */
  readonly all: Lock[] = [];
  private readonly byKey = new Map<string, Lock>();
  private readonly byClient = new Map<string, Lock>();

  constructor({ masters }: Pick<Cast, "masters">) {
    this.masters = masters;
    this.majority = majorityOf(masters.length);
  }

  apply(event: TraceEvent): void {
    switch (event.kind) {
      case "lock": {
        const lock = this.of(event.key);
        lock.copies.set(event.server, event.lock);
        const newest = event.lock?.owners.at(-1);
        // A replica may only now hear of a key that its owner has long left.
        if (newest !== undefined && event.change !== "replicated") this.byClient.set(newest, lock);
        break;
      }
      case "down":
        this.down.add(event.process);
        break;
      case "up":
        this.down.delete(event.process);
        break;
      case "failover":
        this.masters = this.masters.map((master) => (master === event.from ? event.to : master));
    }
  }

  isLock(key: string): boolean {
    return this.byKey.has(key);
  }

  /** Every lock that a server has, with its key. */
  copiesOn(server: string): [string, HeldLock][] {
    return [...this.byKey].flatMap(([key, lock]): [string, HeldLock][] => {
      const copy = lock.on(server);
      return copy === null ? [] : [[key, copy]];
    });
  }

  of(key: string): Lock {
    return this.byKey.get(key) ?? this.add(key);
  }

  /** One lock for each server that has any, as things stand. Later events leave the map as it is. */
  heldByServer(): Map<string, HeldLock> {
    const held = new Map<string, HeldLock>();
    for (const { copies } of this.all)
      for (const [server, copy] of copies) if (copy !== null) held.set(server, copy);
    return held;
  }

  /** The lock that this client last took or renewed on any server, or else the first. */
  lockOf(client: string): Lock {
    return this.byClient.get(client) ?? this.first;
  }

  /** A paused master counts: it will answer from what it has. */
  get mastersUp(): readonly string[] {
    return this.down.size === 0 ? this.masters : this.masters.filter((name) => !this.down.has(name));
  }

  /** The fewest masters that, by being taken, leave no majority for anyone else. */
  get enoughToBlock(): number {
    return this.masters.length - this.majority + 1;
  }

  private add(key: string): Lock {
    const lock = this.all.length === 0 ? this.first : new Lock(this);
    this.all.push(lock);
    this.byKey.set(key, lock);
    return lock;
  }
}

/** Who held what just after an event. */
export function locksAt({ cast, facts }: Trace, event: number): Locks {
  const locks = new Locks(cast);
  for (const fact of facts) {
    if (fact.index > event) break;
    locks.apply(fact);
  }
  return locks;
}

/** One key, on all the servers. */
export class Lock {
  /** By server. One that is down has what it had when it was last up. */
  readonly copies = new Map<string, HeldLock | null>();

  constructor(private readonly servers: Locks) {}

  on(server: string): HeldLock | null {
    return this.copies.get(server) ?? null;
  }

  /** The masters that have this client's key, up or not. */
  mastersWith(client: string): string[] {
    return this.servers.masters.filter((master) => this.on(master)?.owners.includes(client));
  }

  /** The masters that are up without this client's key. */
  mastersWithout(client: string): string[] {
    return this.servers.mastersUp.filter((master) => !this.on(master)?.owners.includes(client));
  }

  isHeldBy(client: string): boolean {
    return this.mastersWith(client).length >= this.servers.majority;
  }

  /** Whether so many masters are taken that no majority is left for a newcomer. */
  get isBlocked(): boolean {
    const { taken } = this;
    return taken > 0 && taken >= this.servers.enoughToBlock;
  }

  /** Whether a newcomer could have a majority now. */
  get isFree(): boolean {
    return this.servers.mastersUp.length - this.taken >= this.servers.majority;
  }

  /** How many of the masters that are up have the key. */
  private get taken(): number {
    let taken = 0;
    for (const master of this.servers.mastersUp) if (this.on(master) !== null) taken++;
    return taken;
  }
}
