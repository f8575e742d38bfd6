import { Process } from "../../sim/kernel/process";
import { Stream } from "../../sim/kernel/stream";
import { REPLICATION_TICK_MS } from "../../sim/servers/cluster/replication";
import type { Member } from "../../sim/servers/cluster/sentinel";
import type { LocalServer } from "../proxy/local-server";
import { type Holders, LockWatch } from "./lock-watch";
import type { Stage } from "./stage";

/** A replica's connection to its master. */
interface Link {
  readonly master: RedisProcess;
  readonly incarnation: number;
  readonly streams: readonly Stream[];
}

/** A redis-server that a program's lock is on. Faults and Sentinel act on it as on the model's. */
export class RedisProcess extends Process implements Member<RedisProcess> {
  master: RedisProcess | null = null;
  /** How many bytes of the replication stream have reached it. */
  offset = 0;
  readonly server: LocalServer;
  readonly watch: LockWatch;
  private link: Link | null = null;
  private isStopped = false;

  constructor(
    name: string,
    private readonly stage: Stage,
    holders: Holders,
  ) {
    super(name);
    this.server = stage.session.own(name);
    this.watch = new LockWatch(stage, this, holders);
  }

  override crash(): void {
    super.crash();
    this.unlink();
    this.isStopped = false;
    if (this.stage.world.scenario.redis.persistence === "none") this.offset = 0;
    this.stage.time.errand(() => this.server.kill());
  }

  override boot(ready: () => void): void {
    this.stage.time.errand(() => this.server.start());
    this.watch.show("restart", ready);
  }

  override onPauseChange(): void {
    if (!this.up || this.isStopped !== this.running) return;
    this.isStopped = !this.running;
    const signal = this.isStopped ? "stop" : "continue";
    this.stage.time.errand(async () => this.server[signal]());
  }

  promote(): void {
    this.master = null;
    this.unlink();
    this.stage.time.errand(() => this.server.promote());
    this.watch.armExpiry();
  }

  follow(master: RedisProcess): void {
    this.master = master;
    this.resumeReplication();
  }

  resumeReplication(): void {
    const { master, link } = this;
    if (master === null) return;
    if (link?.master === master && link.incarnation === master.incarnation) {
      for (const stream of link.streams) stream.resume();
      return;
    }
    this.unlink();
    if (this.stage.world.network.reaches(this, master)) this.linkTo(master);
  }

  private unlink(): void {
    for (const stream of this.link?.streams ?? []) stream.abort();
    this.link = null;
  }

  /** The first copy is made at once. What the master writes after that lags. */
  private linkTo(master: RedisProcess): void {
    const { world, time } = this.stage;
    const { incarnation } = master;
    const reconnect = (): void => {
      this.unlink();
      world.scheduler.after(REPLICATION_TICK_MS, null, () => this.resumeReplication());
    };
    const down = new Stream(world, master, this, reconnect, world.scenario.redis.replicationMs);
    const up = new Stream(world, this, master, reconnect);
    const link = { master, incarnation, streams: [down, up] };
    this.link = link;
    const carry = (stream: Stream, deliver: () => void): void =>
      time.happen(stream.from.gate, () => {
        if (!time.hasBegun) deliver();
        else if (this.link === link) stream.send(deliver);
      });

    time.errand(async () => {
      await this.server.follow(master.server);
      this.offset = await this.server.connections.offset();
      this.server.divert({
        toMaster: (deliver) => carry(up, deliver),
        toReplica: (deliver, byteCount) =>
          carry(down, () => {
            this.offset += byteCount;
            deliver();
            if (time.hasBegun) this.watch.show("replicated");
          }),
      });
    });
    this.watch.show("replicated");
  }
}
