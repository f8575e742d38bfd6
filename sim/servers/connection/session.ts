import type { Command, Reply } from "../../trace/protocol";
import { qualifiedKey } from "../redis/databases";
import type { Host } from "./host";
import type { Hub, Subscriber, Watcher } from "./hub";
import { encodeFrame, type Protocol } from "./resp";
import { asPush } from "./shapes";

/** The client's end of a connection, for what reaches it unasked. */
export interface Peer {
  /** A published message, or a confirmation after the first of one command. */
  push(reply: Reply, bytes: string): void;
  /** The server closes the connection, after its reply to QUIT. */
  close(): void;
}

/** What lies between MULTI and EXEC. */
export interface Transaction {
  readonly commands: Command[];
  readonly steps: (() => Reply)[];
  /** A command could not be queued, so EXEC will run none. */
  isRefused: boolean;
}

export type SubscriptionKind = "channels" | "patterns";

/** What a server remembers of one connection. */
export class Session implements Subscriber, Watcher {
  readonly id: number;
  readonly host: Host;
  protocol: Protocol = 2;
  db = 0;
  name: string | null = null;
  /** The server's offset after this connection's last write, which is all that its WAIT vouches for. */
  writtenOffset = 0;
  transaction: Transaction | null = null;
  /** The commands that the last EXEC ran. */
  executed: readonly Command[] = [];
  hasWatchedKeyChanged = false;
  readonly subscriptions = { channels: new Set<string>(), patterns: new Set<string>() };
  /** What follows the reply to the command that is running. */
  readonly pushesAfterReply: Reply[] = [];
  closesAfterReply = false;
  /** By qualified name. */
  private readonly watched = new Map<string, { readonly db: number; readonly key: string }>();

  constructor(
    readonly hub: Hub,
    private readonly peer: Peer,
  ) {
    this.id = hub.nextId();
    this.host = hub.host;
  }

  get subscriptionCount(): number {
    return this.subscriptions.channels.size + this.subscriptions.patterns.size;
  }

  /** RESP2 cannot tell a reply from a message, so a subscriber may send few commands. */
  get isOnlySubscriber(): boolean {
    return this.protocol === 2 && this.subscriptionCount > 0;
  }

  run(command: Command): Reply {
    return this.host.run(command, this.db);
  }

  push(reply: Reply): void {
    this.peer.push(reply, encodeFrame(asPush(reply), this.protocol));
  }

  subscribe(kind: SubscriptionKind, name: string): void {
    this.subscriptions[kind].add(name);
    this.hub[kind].add(name, this);
  }

  unsubscribe(kind: SubscriptionKind, name: string): void {
    this.subscriptions[kind].delete(name);
    this.hub[kind].delete(name, this);
  }

  /** A key that ran out before it was watched has not changed since. */
  watch(key: string): void {
    const { db } = this;
    this.dropIfExpired(db, key);
    this.watched.set(qualifiedKey(db, key), { db, key });
    this.hub.watchers.add(qualifiedKey(db, key), this);
  }

  onWatchedKeyChange(): void {
    this.hasWatchedKeyChanged = true;
  }

  /** Running out is a change too, even if no command has found it yet. */
  noticeExpiredWatches(): void {
    for (const { db, key } of this.watched.values()) this.dropIfExpired(db, key);
  }

  unwatch(): void {
    for (const name of this.watched.keys()) this.hub.watchers.delete(name, this);
    this.watched.clear();
    this.hasWatchedKeyChanged = false;
  }

  endTransaction(): void {
    this.transaction = null;
    this.unwatch();
  }

  /** Leaves it as it was when it connected. */
  reset(): void {
    this.endTransaction();
    for (const kind of ["channels", "patterns"] as const)
      for (const name of this.subscriptions[kind]) this.unsubscribe(kind, name);
    this.protocol = 2;
    this.db = 0;
    this.name = null;
  }

  private dropIfExpired(db: number, key: string): void {
    this.host.run(["EXISTS", key], db);
  }
}
