import { firstOf } from "../../collections";
import { recipeOf } from "../../scenario/recipes";
import type { LockChange } from "../../trace/events";
import { ownedBy, type Sighting } from "../lock-record";
import { type Command, type ErrorReply, integerIn, type Reply } from "../protocol";
import { Database } from "../redis/database";
import type { Snapshot } from "../redis/keyspace";
import type { Call } from "../server";
import type { Publication } from "./channels";
import { Journal } from "./journal";
import { RedisServer } from "./redis-server";

/** A command that changed a master's data. Replayed at the same clock, it changes any copy alike. */
interface Write {
  readonly command: Command;
  readonly clockMs: number;
  /** Who had set the lock afterwards. Redis does not know this; the checks need it. */
  readonly owners: readonly string[];
  /** The data afterwards, if a long replay has ended here. The next then starts from it. */
  snapshot?: Snapshot;
}

const WRITES_WORTH_A_SNAPSHOT = 500;

const READONLY: ErrorReply = { error: "READONLY You can't write against a read only replica." };

/** A Redis server on the model: its data, its wall clock and its disk. */
export class SimulatedRedis extends RedisServer<Write> {
  private database = this.emptyDatabase();
  private clockSkewMs = 0;
  private readonly published: Publication[] = [];

  copy(source: Journal<Write>, length: number, copied: () => void): void {
    const { journal } = this;
    if (journal.length <= length && journal.sharesPrefix(source, journal.length)) {
      if (journal.length === length) return;
      const missing = source.writes.slice(journal.length, length);
      this.replay(missing);
      for (const write of missing) journal.append(write, this.world.scheduler.nowMs);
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
    if (this.up) this.removeLock("evicted");
  }

  override restart(): void {
    super.restart();
    this.load(this.journal);
    this.show("restart");
    this.expireIfDue();
  }

  protected execute(call: Call): void {
    if (this.master === null) this.runAsMaster(call);
    else this.conclude(call, this.answerAsReplica(call.command));
  }

  protected wait(call: Call): void {
    this.asMaster().wait(call.command, (acknowledgedBy) => this.conclude(call, acknowledgedBy.length));
  }

  protected expireIfDue(): void {
    if (this.master === null && this.lockIsOverdue()) this.removeLock("expired");
  }

  private get clockMs(): number {
    return this.world.scheduler.nowMs + this.clockSkewMs;
  }

  private runAsMaster(call: Call): void {
    if (this.expiryIsDue) this.expireIfDue();
    const { changes } = this.database;
    const reply = this.database.execute(call.command, this.clockMs);
    this.world.recorder.execute(call.index, reply);
    if (this.database.changes !== changes) {
      const granted = this.record.afterCommand(this.sighting(), call.client);
      this.noteKeys();
      this.showQueue();
      this.commit(this.writeOf(call.command), granted ? call : null);
    }
    if (this.published.length > 0) {
      for (const publication of this.published.splice(0)) this.channels.deliver(this, publication);
    }
    this.reply(call, reply);
  }

  /** Only a client that has not heard of a failover ever talks to a replica. */
  private answerAsReplica([name]: Command): Reply {
    if (name !== "GET") return READONLY;
    return this.lockIsOverdue() ? null : (this.record.lock?.value ?? null);
  }

  private writeOf(command: Command): Write {
    return { command, clockMs: this.clockMs, owners: this.record.lock?.owners ?? [] };
  }

  private lockIsOverdue(): boolean {
    const expiresAtMs = this.database.peek(this.world.keys.lock)?.expiresAtMs ?? null;
    return expiresAtMs !== null && this.clockMs > expiresAtMs;
  }

  private removeLock(why: LockChange): void {
    if (this.record.lock === null) return;
    const command = ["DEL", this.world.keys.lock];
    this.database.execute(command, this.clockMs);
    this.record.set(null, why, null);
    this.noteKeys();
    this.commit(this.writeOf(command), null);
  }

  private emptyDatabase(): Database {
    return new Database((channel, message) => {
      this.published.push({ channel, message });
      return this.channels.listeners(this, channel).length;
    }, this.world.scripts.runner);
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

  /** Records the lock after a change that no client's command made here. */
  private show(change: LockChange): void {
    const seen = this.sighting();
    this.record.set(seen && ownedBy(seen, this.journal.writes.at(-1)?.owners ?? []), change, null);
    this.noteKeys();
    this.showQueue();
    this.armExpiry();
  }

  private noteKeys(): void {
    this.world.keyLog?.note(this.name, () => this.database.holdings(this.clockSkewMs));
  }

  private sighting(): Sighting | null {
    const entry = this.database.peek(this.world.keys.lock);
    if (entry === undefined) return null;
    const expiresAtMs = entry.expiresAtMs === null ? null : entry.expiresAtMs - this.clockSkewMs;
    if (entry.type === "string") return { type: entry.type, value: entry.value, holds: 1, expiresAtMs };
    if (entry.type === "list")
      return { type: entry.type, value: entry.value[0] as string, holds: 1, expiresAtMs };
    // An edited script can let a second owner into the hash. That owner holds the lock too.
    let holds = 0;
    for (const count of entry.value.values()) holds += integerIn(count) ?? 1;
    return { type: entry.type, value: firstOf(entry.value.keys()) as string, holds, expiresAtMs };
  }

  private showQueue(): void {
    if (!recipeOf(this.world.scenario.lock).isFair) return;
    const entry = this.database.peek(this.world.keys.queue);
    const tokens = entry?.type === "list" ? entry.value : [];
    this.recordQueue(tokens.length, tokens);
  }
}
