import type { Reply } from "../../trace/protocol";
import { matchesGlob } from "../redis/glob";
import { ScriptCache } from "../redis/script-cache";
import { Registry } from "../registry";
import type { Host } from "./host";

export interface Subscriber {
  push(reply: Reply): void;
}

export interface Watcher {
  onWatchedKeyChange(): void;
}

/** Pops from the key with this qualified name, if that now has what its connection is blocked on. */
export type Popper = (key: string) => void;

/** What the connections to one server share, from its start until it goes down. */
export class Hub {
  readonly scripts = new ScriptCache();
  readonly channels = new Registry<Subscriber>();
  readonly patterns = new Registry<Subscriber>();
  readonly watchers = new Registry<Watcher>();
  readonly poppers = new Registry<Popper>();
  readonly connections = new Set<{ close(): void }>();
  private lastId = 0;
  /** The keys that someone is blocked on, in the order in which they were written. */
  private readonly ready = new Set<string>();
  private isServing = false;

  constructor(readonly host: Host) {}

  nextId(): number {
    return ++this.lastId;
  }

  /** Takes note of the keys that a command has changed. */
  touch(keys: readonly string[]): void {
    for (const key of keys) {
      for (const watcher of this.watchers.of(key)) watcher.onWatchedKeyChange();
      if (this.poppers.of(key).size > 0 && this.host.typeOf(key) !== undefined) this.ready.add(key);
    }
  }

  /** After a step, hands what it pushed to those who are blocked, the longest waiting first. */
  serveBlocked(): void {
    if (this.isServing) return;
    this.isServing = true;
    for (const key of this.ready) {
      for (const pop of this.poppers.of(key)) if (this.host.running) pop(key);
      // A fault has struck at a grant. The connection that it has held up will call again.
      if (!this.host.running) break;
      this.ready.delete(key);
    }
    this.isServing = false;
  }

  /** A connection counts once for each of its subscriptions that match. */
  receiverCount(channel: string): number {
    let count = this.channels.of(channel).size;
    for (const pattern of this.patternsFor(channel)) count += this.patterns.of(pattern).size;
    return count;
  }

  deliver(channel: string, message: string): void {
    for (const subscriber of this.channels.of(channel)) subscriber.push(["message", channel, message]);
    for (const pattern of this.patternsFor(channel))
      for (const subscriber of this.patterns.of(pattern))
        subscriber.push(["pmessage", pattern, channel, message]);
  }

  close(): void {
    for (const connection of this.connections) connection.close();
  }

  private patternsFor(channel: string): string[] {
    return [...this.patterns.names].filter((pattern) => matchesGlob(pattern, channel));
  }
}
