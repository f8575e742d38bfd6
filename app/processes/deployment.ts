import { setTimeout as sleep } from "node:timers/promises";
import { Request } from "../../sim/clients/locks/program/request";
import type { Service } from "../../sim/clients/service";
import type { Thread } from "../../sim/clients/thread";
import type { Process } from "../../sim/kernel/process";
import { Sentinel } from "../../sim/servers/cluster/sentinel";
import type { LockServers } from "../../sim/servers/lock-servers";
import type { Cast } from "../../sim/trace/events";
import { compileChild, compileProgram } from "./compile";
import type { Holders } from "./lock-watch";
import { NodeProcess } from "./node-process";
import { RedisProcess } from "./redis-process";
import type { Stage } from "./stage";

/** First connections count as made once nothing has been sent for this long. */
const QUIET_MS = 50;
/** A program that chatters from the start is never quiet. */
const MOST_QUIET_WAITS = 20;

/** A program's two sides as real processes: its Redis servers, and a Node for each service. */
export class Deployment implements LockServers {
  readonly kind = "redis";
  readonly masters: readonly RedisProcess[];
  readonly replicas: readonly RedisProcess[];
  private readonly sentinel: Sentinel<RedisProcess> | null = null;
  private readonly nodes: ReadonlyMap<Service, NodeProcess>;

  constructor(stage: Stage, cast: Pick<Cast, "masters" | "replicas">, services: readonly Service[]) {
    const { world } = stage;
    const holders: Holders = new Map();
    this.masters = cast.masters.map((name) => new RedisProcess(name, stage, holders));
    this.replicas = cast.replicas.map((name) => new RedisProcess(name, stage, holders));
    const masterAt = (index: number): RedisProcess =>
      this.sentinel?.master ?? (this.masters[index] as RedisProcess);
    const first = masterAt(0);
    for (const replica of this.replicas) replica.follow(first);
    if (this.replicas.length > 0) {
      const { failoverMs } = world.scenario.redis;
      const servers = [first, ...this.replicas];
      this.sentinel = new Sentinel(world, failoverMs, first, servers, services, () => this.reviewNodes());
    }
    this.nodes = new Map(services.map((service) => [service, new NodeProcess(service, stage, masterAt)]));
  }

  get processes(): Process[] {
    return [...this.masters, ...this.replicas, ...(this.sentinel === null ? [] : [this.sentinel])];
  }

  /** The last traffic of a service whose request ended without doing the work, which its code may yet do. */
  get lastUnservedTrafficMs(): number {
    const unserved = [...this.nodes.values()].filter(({ requests }) =>
      requests.some(({ isSettled, hasWorked }) => isSettled && !hasWorked),
    );
    return Math.max(...unserved.map(({ lastTrafficMs }) => lastTrafficMs));
  }

  /** Resolves once every service has run its setup and made its first connections. */
  async start(file: string): Promise<void> {
    const { serverFolder } = (this.masters[0] as RedisProcess).server.site;
    const { folder } = serverFolder;
    const args = [await compileChild(folder), (await compileProgram(file, folder)).href];
    const urls = this.masters.map(({ name }) => `redis://${name}:6379`);
    const nodes = [...this.nodes.values()];
    await Promise.all(nodes.map((node) => node.start(serverFolder, args, urls)));

    const traffic = (): number => nodes.reduce((sum, node) => sum + node.traffic, 0);
    for (let waits = 0, seen = 0; seen < traffic() && waits < MOST_QUIET_WAITS; waits++) {
      seen = traffic();
      await sleep(QUIET_MS);
      await Promise.all(nodes.map((node) => node.ping()));
    }
  }

  createRequest(thread: Thread, token: string): Request {
    return new Request(thread, token, this.nodes.get(thread.service) as NodeProcess);
  }

  review(): void {
    if (this.sentinel === null) this.reviewNodes();
    else this.sentinel.review();
  }

  close(): void {
    for (const node of this.nodes.values()) node.close();
  }

  private reviewNodes(): void {
    for (const node of this.nodes.values()) node.review();
  }
}
