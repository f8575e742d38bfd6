import { getOrAdd } from "../collections";
import type { EventOf, HeldLock, LockChange, Stamp } from "../trace/events";
import type { Lock, Locks } from "../trace/locks";
import type { LossReason, Violation } from "./verdict";

const REASONS: Record<LockChange, LossReason> = {
  expired: "expired",
  evicted: "evicted",
  restart: "restart",
  deleted: "deleted",
  set: "overwritten",
  updated: "overwritten",
  // Only a replica's lock changes this way, and that matters only once it has been promoted.
  replicated: "failover",
};

/** A client is inside while a majority of the masters is up without its key. One that went in regardless had none to lose. */
export class LostLocks {
  /** For each client that is inside and has lost none yet, the locks that it went in with. */
  private readonly reliedOn = new Map<string, readonly Lock[]>();
  private readonly history = new OwnerHistory();

  constructor(
    private readonly locks: Locks,
    private readonly report: (violation: Violation) => void,
  ) {}

  onEnter(event: EventOf<"enter">): void {
    const { locks } = this;
    const { client, regardless } = event;
    if (regardless) return;
    const held = locks.all.filter((lock) => lock.isHeldBy(client));
    const reliedOn = held.length > 0 ? held : [locks.lockOf(client)];
    this.reliedOn.set(client, reliedOn);
    this.check(client, reliedOn, event);
  }

  onLeave(client: string): void {
    this.reliedOn.delete(client);
  }

  onLock(event: EventOf<"lock">, former: HeldLock | null): void {
    if (this.history.see(event, former)) this.checkAll(event);
  }

  checkAll(event: Stamp): void {
    for (const [client, reliedOn] of this.reliedOn) this.check(client, reliedOn, event);
  }

  private check(client: string, reliedOn: readonly Lock[], { atMs, index }: Stamp): void {
    const { locks, history } = this;
    const lost = reliedOn.find((lock) => lock.mastersWithout(client).length >= locks.majority);
    if (lost === undefined) return;
    this.reliedOn.delete(client);
    const lacking = lost.mastersWithout(client);
    const removals = history.removalsOf(client);
    const removal = removals?.findLast(
      ({ key, server }) => locks.of(key) === lost && lacking.includes(server),
    );
    const missed = removals === undefined ? "never-held" : "failover";
    const reason = removal === undefined ? missed : REASONS[removal.change];
    this.report({
      kind: "lost-lock",
      atMs,
      event: index,
      clients: [client],
      reason,
      removal: removal?.index,
    });
  }
}

const NOBODY: readonly string[] = [];

interface Handover {
  readonly event: EventOf<"lock">;
  readonly gained: readonly string[];
  readonly lost: readonly string[];
}

/** Who has had a lock on some server, and the events at which a server stopped having theirs. */
class OwnerHistory {
  /** Most runs lose no lock, so these are sorted by client only when someone asks. */
  private readonly unsorted: Handover[] = [];
  private removals: Map<string, EventOf<"lock">[]> | null = null;

  /** Returns whether anyone lost the lock there. */
  see(event: EventOf<"lock">, before: HeldLock | null): boolean {
    const former = before?.owners ?? NOBODY;
    const owners = event.lock?.owners ?? NOBODY;
    if (owners === former) return false;
    const handover = handoverOf(event, former, owners);
    this.unsorted.push(handover);
    return handover.lost.length > 0;
  }

  /** Undefined if the client never had a lock. */
  removalsOf(client: string): EventOf<"lock">[] | undefined {
    this.removals ??= new Map();
    for (const { event, gained, lost } of this.unsorted.splice(0)) {
      for (const owner of gained) getOrAdd(this.removals, owner, () => []);
      for (const owner of lost) this.removals.get(owner)?.push(event);
    }
    return this.removals.get(client);
  }
}

function handoverOf(event: EventOf<"lock">, former: readonly string[], owners: readonly string[]): Handover {
  if (former.length === 0 || owners.length === 0) return { event, gained: owners, lost: former };
  // A crowd that shares a token re-enters one by one, so only the ends of the two lists differ.
  let kept = 0;
  while (kept < former.length && former[kept] === owners[kept]) kept++;
  const gained = owners.slice(kept);
  return { event, gained, lost: former.slice(kept).filter((owner) => !gained.includes(owner)) };
}
