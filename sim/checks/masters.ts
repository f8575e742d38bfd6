import { majorityOf } from "../collections";
import type { Cast, EventOf, HeldLock, TraceEvent } from "../trace/events";

/** Follows a trace to know who the masters are, which are up, and what lock each has. */
export class Masters {
  readonly quorum: number;
  private names: readonly string[];
  private readonly locks = new Map<string, HeldLock | null>();
  private readonly down = new Set<string>();

  constructor({ masters }: Cast) {
    this.names = masters;
    this.quorum = majorityOf(masters.length);
  }

  /** The fewest masters that, by being taken, leave no majority for anyone else. */
  get enoughToBlock(): number {
    return this.names.length - this.quorum + 1;
  }

  /** A paused master counts: it will answer from what it has. */
  get up(): readonly string[] {
    return this.down.size === 0 ? this.names : this.names.filter((name) => !this.down.has(name));
  }

  get blocked(): boolean {
    let taken = 0;
    for (const server of this.names) if (this.lockOn(server) !== null && !this.down.has(server)) taken++;
    return taken > 0 && taken >= this.enoughToBlock;
  }

  /** Whether a newcomer could have a majority now. */
  get free(): boolean {
    let vacant = 0;
    for (const server of this.names) if (this.lockOn(server) === null && !this.down.has(server)) vacant++;
    return vacant >= this.quorum;
  }

  /** The masters that are up without this client's key. */
  lacking(client: string): string[] {
    const servers: string[] = [];
    for (const server of this.names) {
      if (!this.down.has(server) && !this.lockOn(server)?.owners.includes(client)) servers.push(server);
    }
    return servers;
  }

  lockOn(server: string): HeldLock | null {
    return this.locks.get(server) ?? null;
  }

  seeLock({ server, lock }: EventOf<"lock">): void {
    this.locks.set(server, lock);
  }

  see(event: TraceEvent): void {
    if (event.kind === "lock") this.seeLock(event);
    else if (event.kind === "down") this.down.add(event.process);
    else if (event.kind === "up") this.down.delete(event.process);
    else if (event.kind === "failover")
      this.names = this.names.map((name) => (name === event.from ? event.to : name));
  }
}
