import { firstOf } from "../../collections";
import type { Kernel } from "../../kernel/kernel";
import type { LockChange } from "../../trace/events";
import { type Command, integerIn } from "../../trace/protocol";
import { type LockRecord, ownedBy, type Sighting } from "../lock-record";
import { Database } from "../redis/database";
import { READONLY } from "../redis/errors";
import type { Snapshot } from "../redis/keyspace";
import type { Call } from "../server";
import type { Model, RedisSettings } from "../settings";
import type { Channels, Publication } from "./channels";
import { Journal } from "./journal";
import { RedisServer } from "./redis-server";

/** A command that changed a master's data. Replayed at the same clock, it changes any copy alike. */
interface Write {
  readonly command: Command;
  readonly clockMs: number;
  /** The locks held afterwards, and who had set them. Redis does not know this; the checks need it. */
  readonly held: readonly { readonly key: string; readonly owners: readonly string[] }[];
  /** The data afterwards, if a long replay has ended here. The next then starts from it. */
  snapshot?: Snapshot;
}

const WRITES_WORTH_A_SNAPSHOT = 500;

/** A Redis server on the model: its data, its wall clock and its disk. */
export class SimulatedRedis extends RedisServer<Write> {
  private database: Database;
  private clockSkewMs = 0;
  private readonly published: Publication[] = [];

  constructor(
    name: string,
    kernel: Kernel,
    settings: RedisSettings,
    channels: Channels,
    private readonly model: Model,
  ) {
    super(name, kernel, settings, channels);
    this.database = this.emptyDatabase();
  }

  copy(source: Journal<Write>, length: number, copied: () => void): void {
    const { journal } = this;
    if (journal.length <= length && journal.sharesPrefix(source, journal.length)) {
      if (journal.length === length) return;
      const missing = source.writes.slice(journal.length, length);
      this.replay(missing);
      for (const write of missing) journal.append(write, this.kernel.scheduler.nowMs);
    } else this.load(new Journal(source.writes.slice(0, length)));
    copied();
  }

  showCopy(): void {
    this.show("replicated");
  }

  jumpClock(byMs: number): void {
    this.clockSkewMs += byMs;
    if (!this.up) return;
    this.expireIfDue();
    this.show("updated");
  }

  evictLock(): void {
    if (this.up) for (const record of this.records) this.remove(record, "evicted");
  }

  override restart(): void {
    super.restart();
    this.load(this.journal);
    this.show("restart");
    this.expireIfDue();
  }

  /** Only a client that has not heard of a failover ever talks to a replica. */
  protected execute(call: Call): void {
    const { database } = this;
    if (this.expiryIsDue) this.expireIfDue();
    const reply =
      this.master === null
        ? database.execute(call.command, this.clockMs)
        : database.executeAsReplica(call.command, this.clockMs);
    this.kernel.recorder.execute(call.index, reply);
    if (this.master === null && database.changed.length > 0) this.afterWrite(call);
    if (this.published.length > 0) {
      for (const publication of this.published.splice(0)) this.channels.deliver(this, publication);
    }
    this.reply(call, reply);
  }

  protected wait(call: Call): void {
    if (this.master !== null) this.conclude(call, READONLY);
    else this.asMaster().wait(call.command, (acknowledgedBy) => this.conclude(call, acknowledgedBy.length));
  }

  protected expireIfDue(): void {
    if (this.master !== null) return;
    for (const record of this.records) {
      const expiresAtMs = this.database.peek(record.key)?.expiresAtMs ?? Infinity;
      if (this.clockMs > expiresAtMs) this.remove(record, "expired");
    }
  }

  private get clockMs(): number {
    return this.kernel.scheduler.nowMs + this.clockSkewMs;
  }

  private afterWrite(call: Call): void {
    let granted = false;
    for (const key of this.database.changed) {
      if (this.settings.isLock(key) && this.recordOf(key).afterCommand(this.sighting(key), call.client))
        granted = true;
    }
    this.noteKeys();
    this.showQueues();
    this.commit(this.writeOf(call.command), granted ? call : null);
  }

  private writeOf(command: Command): Write {
    const held = [];
    for (const { key, lock } of this.records) if (lock !== null) held.push({ key, owners: lock.owners });
    return { command, clockMs: this.clockMs, held };
  }

  private remove(record: LockRecord, why: LockChange): void {
    if (record.lock === null) return;
    const command = ["DEL", record.key];
    this.database.execute(command, this.clockMs);
    record.set(null, why, null);
    this.noteKeys();
    this.commit(this.writeOf(command), null);
  }

  private emptyDatabase(): Database {
    return new Database((channel, message) => {
      this.published.push({ channel, message });
      return this.channels.listeners(this, channel).length;
    }, this.model.scripts);
  }

  private load(journal: Journal<Write>): void {
    this.journal = journal;
    this.database = this.emptyDatabase();
    this.replay(journal.writes);
  }

  private replay(writes: readonly Write[]): void {
    const saved = writes.findLastIndex(({ snapshot }) => snapshot !== undefined);
    if (saved >= 0) this.database.load(writes[saved]?.snapshot as Snapshot);
    const rest = writes.slice(saved + 1);
    for (const { command, clockMs } of rest) this.database.execute(command, clockMs);
    this.published.length = 0;
    if (rest.length >= WRITES_WORTH_A_SNAPSHOT) (rest.at(-1) as Write).snapshot = this.database.save();
  }

  /** Records the locks after a change that no client's command made here. */
  private show(change: LockChange): void {
    const held = this.journal.writes.at(-1)?.held ?? [];
    for (const { key } of held) this.recordOf(key);
    for (const record of this.records) {
      const { key } = record;
      const seen = this.sighting(key);
      record.set(seen && ownedBy(seen, held.find((lock) => lock.key === key)?.owners ?? []), change, null);
    }
    this.noteKeys();
    this.showQueues();
    this.armExpiry();
  }

  private noteKeys(): void {
    this.model.keyLog?.note(this.name, () => this.database.holdings(this.clockSkewMs));
  }

  private sighting(key: string): Sighting | null {
    const entry = this.database.peek(key);
    if (entry === undefined) return null;
    const expiresAtMs = entry.expiresAtMs === null ? null : entry.expiresAtMs - this.clockSkewMs;
    if (entry.type === "string") return { type: entry.type, value: entry.value, holds: 1, expiresAtMs };
    if (entry.type === "list")
      return { type: entry.type, value: entry.value[0] as string, holds: 1, expiresAtMs };
    // An edited script can let a second owner into the hash. That owner holds the lock too.
    let holds = 0;
    if (entry.type !== "hash") holds = entry.value.size;
    else for (const count of entry.value.values()) holds += integerIn(count) ?? 1;
    return { type: entry.type, value: firstOf(entry.value.keys()) as string, holds, expiresAtMs };
  }

  private showQueues(): void {
    for (const { lock, queue } of this.settings.queues) {
      const entry = this.database.peek(queue);
      const tokens = entry?.type === "list" ? entry.value : [];
      this.recordQueue(this.recordOf(lock), tokens.length, tokens);
    }
  }
}
