import type { Process } from "../../kernel/process";
import type { World } from "../../run/world";
import { masterName, replicaName } from "../../scenario/names";
import type { LockServers } from "../lock-servers";
import { Channels } from "./channels";
import type { RedisServer } from "./redis-server";
import { Sentinel } from "./sentinel";

/** The Redis servers behind a lock: one master with its replicas and Sentinel, or Redlock's masters. */
export class RedisCluster implements LockServers {
  readonly kind = "redis";
  readonly masters: RedisServer[] = [];
  readonly replicas: RedisServer[] = [];
  private readonly sentinel: Sentinel | null = null;

  constructor(world: World, masterCount: number, services: readonly Process[]) {
    const channels = new Channels((service) => this.mastersOf(service)[0] as RedisServer);
    for (let at = 0; at < masterCount; at++)
      this.masters.push(world.backend.createRedis(masterName(at), world, channels));
    const master = this.masters[0] as RedisServer;
    for (let at = 0; at < world.scenario.redis.replicas; at++) {
      const replica = world.backend.createRedis(replicaName(at), world, channels);
      this.replicas.push(replica);
      replica.follow(master);
    }
    if (this.replicas.length > 0) {
      this.sentinel = new Sentinel(world, master, [master, ...this.replicas], services);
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
