import type { Kernel } from "../../kernel/kernel";
import type { Process } from "../../kernel/process";
import { masterName, replicaName } from "../../names";
import type { LockServers } from "../lock-servers";
import type { RedisSettings } from "../settings";
import { Channels } from "./channels";
import type { RedisServer } from "./redis-server";
import { Sentinel } from "./sentinel";

/** The Redis servers behind a lock: one master with its replicas and Sentinel, or Redlock's masters. */
export class RedisCluster implements LockServers {
  readonly kind = "redis";
  readonly masters: RedisServer[] = [];
  readonly replicas: RedisServer[] = [];
  private readonly sentinel: Sentinel | null = null;

  constructor(
    kernel: Kernel,
    settings: RedisSettings,
    masterCount: number,
    services: readonly Process[],
    createServer: (name: string, channels: Channels) => RedisServer,
  ) {
    const channels = new Channels((service) => this.mastersOf(service)[0] as RedisServer);
    for (let at = 0; at < masterCount; at++) this.masters.push(createServer(masterName(at), channels));
    const master = this.masters[0] as RedisServer;
    for (let at = 0; at < settings.replicas; at++) {
      const replica = createServer(replicaName(at), channels);
      this.replicas.push(replica);
      replica.follow(master);
    }
    if (this.replicas.length > 0) {
      this.sentinel = new Sentinel(kernel, settings.failoverMs, master, [master, ...this.replicas], services);
    }
  }

  get processes(): Process[] {
    return [...this.masters, ...this.replicas, ...(this.sentinel === null ? [] : [this.sentinel])];
  }

  /** Where this service sends its lock commands. */
  mastersOf(service: Process): readonly RedisServer[] {
    return this.sentinel === null ? this.masters : [this.sentinel.masterOf(service)];
  }

  review(): void {
    this.sentinel?.review();
  }
}
