import type { Task } from "../../kernel/task";
import type { World } from "../../run/world";
import { LockRecord, QUEUE_FRONT } from "../lock-record";
import type { Reply } from "../protocol";
import { type Call, Server } from "../server";
import type { Channels } from "./channels";
import { Journal } from "./journal";
import { type Replica, Replication } from "./replication";

/**
 * A lock master or replica: its role, its history of writes and when its key is due to expire.
 * A subclass supplies the data, from the model or from a real server.
 */
export abstract class RedisServer<Write = unknown> extends Server implements Replica {
  /** The server that this one replicates, or null on a master. */
  master: RedisServer | null = null;
  journal = new Journal<Write>();
  protected readonly record: LockRecord;
  /** Null on a server that has never had a replica or a WAIT. */
  protected replication: Replication | null = null;
  private expiry: Task | null = null;

  constructor(
    name: string,
    world: World,
    protected readonly channels: Channels,
  ) {
    super(name, world);
    this.record = new LockRecord(name, world.keys.lock, world.recorder);
  }

  abstract copy(source: Journal, length: number, copied: () => void): void;
  abstract showCopy(): void;
  abstract jumpClock(byMs: number): void;
  abstract evictLock(): void;
  protected abstract execute(call: Call): void;
  protected abstract wait(call: Call): void;
  /** On a master, removes a key whose last millisecond has passed. */
  protected abstract expireIfDue(): void;

  /** How much of its master's history it has. */
  get offset(): number {
    return this.journal.length;
  }

  /** As `INFO replication` would count them. */
  get connectedReplicas(): number {
    return this.replication?.connectedCount ?? 0;
  }

  get awaitsExpiry(): boolean {
    return this.expiry !== null;
  }

  /** A command can come before the expiry's timer within its millisecond. */
  protected get expiryIsDue(): boolean {
    return this.expiry !== null && this.expiry.atMs <= this.world.scheduler.nowMs;
  }

  receive(call: Call): void {
    const { purpose } = call;
    if (purpose === "subscribe" || purpose === "unsubscribe")
      this.conclude(call, this.channels.execute(call));
    else if (purpose === "confirm" && this.master === null) this.wait(call);
    else this.execute(call);
  }

  promote(): void {
    this.master?.replication?.remove(this);
    this.master = null;
    this.expireIfDue();
    this.armExpiry();
  }

  follow(master: RedisServer): void {
    this.master?.replication?.remove(this);
    this.replication?.disconnect();
    this.master = master;
    master.asMaster().add(this);
    this.armExpiry();
  }

  /** Brings replicas that can be reached again up to date. */
  resumeReplication(): void {
    this.replication?.catchUp();
  }

  override crash(): void {
    super.crash();
    const { scenario, scheduler } = this.world;
    this.journal = this.journal.afterPowerLoss(scenario.redis.persistence, scheduler.nowMs);
    this.replication?.disconnect();
    this.armExpiry();
  }

  protected asMaster(): Replication {
    this.replication ??= new Replication(this, this.world);
    return this.replication;
  }

  protected conclude(call: Call, reply: Reply): void {
    this.world.recorder.execute(call.index, reply);
    this.reply(call, reply);
  }

  /** A fault at the grant strikes before the write has left for the replicas. */
  protected commit(write: Write, granted: Call | null): void {
    this.journal.append(write, this.world.scheduler.nowMs);
    this.armExpiry();
    granted?.grant();
    this.replication?.ship();
  }

  protected recordQueue(length: number, tokens: readonly string[]): void {
    const front = tokens.slice(0, QUEUE_FRONT).map((token) => this.world.bearers.get(token) ?? token);
    this.record.setQueue(length, front);
  }

  /** The timer has no gate: a paused server's key runs out all the same. */
  protected armExpiry(): void {
    const { scheduler } = this.world;
    scheduler.cancel(this.expiry);
    const expiresAtMs = this.record.lock?.expiresAtMs ?? null;
    this.expiry =
      expiresAtMs === null || !this.up || this.master !== null
        ? null
        : scheduler.after(Math.max(0, expiresAtMs + 1 - scheduler.nowMs), null, () => this.expireIfDue());
  }
}
