import type { Kernel } from "../../kernel/kernel";
import { Process } from "../../kernel/process";
import type { Task } from "../../kernel/task";
import { SENTINEL } from "../../names";

/** A master or a replica, as Sentinel sees it. */
export interface Member<Peer> extends Process {
  /** The server that it replicates, or null on a master. */
  readonly master: Peer | null;
  /** How much of its master's history it has. */
  readonly offset: number;
  promote(): void;
  follow(master: Peer): void;
  resumeReplication(): void;
}

/** Watches the master and promotes a replica. It stands for a quorum of Sentinels that always agree. */
export class Sentinel<Server extends Member<Server>> extends Process {
  /** Services that were cut off at a failover, with the master that they still believe in. */
  private readonly uninformed = new Map<Process, Server>();
  private suspicion: Task | null = null;
  private masterIsDead = false;

  constructor(
    private readonly kernel: Kernel,
    private readonly failoverMs: number,
    public master: Server,
    private readonly servers: readonly Server[],
    private readonly services: readonly Process[],
    private readonly onReviewed: () => void,
  ) {
    super(SENTINEL);
  }

  masterOf(service: Process): Server {
    return this.uninformed.get(service) ?? this.master;
  }

  /** Reacts to a crash, restart, pause or partition, or the end of one. */
  review(): void {
    const { scheduler, network } = this.kernel;
    if (!this.running || network.reaches(this, this.master)) this.trustMaster();
    else if (this.masterIsDead) this.failOver();
    else {
      this.suspicion ??= scheduler.await(
        scheduler.after(this.failoverMs, null, () => {
          this.masterIsDead = true;
          this.review();
        }),
      );
    }
    if (this.running) this.spreadTheWord();
    for (const server of this.servers) server.resumeReplication();
    this.onReviewed();
  }

  private trustMaster(): void {
    this.kernel.scheduler.cancel(this.suspicion);
    this.suspicion = null;
    this.masterIsDead = false;
  }

  private failOver(): void {
    const { network, recorder } = this.kernel;
    let successor: Server | undefined;
    for (const server of this.servers) {
      const eligible = server.master !== null && network.reaches(this, server);
      if (eligible && server.offset > (successor?.offset ?? -1)) successor = server;
    }
    if (successor === undefined) return;

    for (const service of this.services) this.uninformed.set(service, this.masterOf(service));
    successor.promote();
    recorder.record({ kind: "failover", from: this.master.name, to: successor.name });
    this.master = successor;
    this.trustMaster();
  }

  private spreadTheWord(): void {
    const { master } = this;
    const { network, recorder } = this.kernel;
    for (const service of this.uninformed.keys()) {
      if (network.connects(this, service)) this.uninformed.delete(service);
    }
    // Sentinel points servers only at a master that it can see is well.
    if (!network.reaches(this, master)) return;
    for (const server of this.servers) {
      if (server === master || server.master === master || !network.reaches(this, server)) continue;
      recorder.recordAside({ kind: "follow", server: server.name, master: master.name });
      server.follow(master);
    }
  }
}
