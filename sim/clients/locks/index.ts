import { getOrAdd } from "../../collections";
import type { World } from "../../run/world";
import { type FamilyName, recipeOf } from "../../scenario/recipes";
import { type LockServers, withoutServers } from "../../servers/lock-servers";
import type { Service } from "../service";
import type { Thread } from "../thread";
import { KeyLock } from "./key/key-lock";
import type { Lock } from "./lock";
import { Mutex, MutexLock } from "./mutex/mutex-lock";
import { NoLock } from "./none/no-lock";
import { FairLock } from "./redisson/fair-lock";
import { RedissonLock } from "./redisson/redisson-lock";
import { Subscriptions } from "./redisson/subscriptions";
import { Redlock } from "./redlock/redlock";
import { ZooKeeperLock } from "./zookeeper/zookeeper-lock";
import { ZooKeeperSession } from "./zookeeper/zookeeper-session";

/** A lock's two sides: the servers that keep it, and the client library that takes it. */
export interface Deployment {
  readonly servers: LockServers;
  createLock(thread: Thread, token: string): Lock;
}

/** What a client library keeps once for each process, made when its first request needs it. */
function perService<Shared>(create: (thread: Thread) => Shared): (thread: Thread) => Shared {
  const shared = new Map<Service, Shared>();
  return (thread) => getOrAdd(shared, thread.service, () => create(thread));
}

export const DEPLOY: Record<FamilyName, (world: World, services: readonly Service[]) => Deployment> = {
  none: () => ({
    servers: withoutServers("none"),
    createLock: (thread, token) => new NoLock(thread, token),
  }),

  mutex() {
    const mutexOf = perService((thread) => new Mutex(thread));
    return {
      servers: withoutServers("mutex"),
      createLock: (thread, token) => new MutexLock(thread, token, mutexOf(thread)),
    };
  },

  key(world, services) {
    const servers = world.backend.createRedis(1, services);
    return { servers, createLock: (thread, token) => new KeyLock(thread, token, servers) };
  },

  redlock(world, services) {
    const servers = world.backend.createRedis(world.scenario.lock.nodes, services);
    return { servers, createLock: (thread, token) => new Redlock(thread, token, servers) };
  },

  redisson(world, services) {
    const servers = world.backend.createRedis(1, services);
    const subscriptionsOf = perService(({ service }) => new Subscriptions(service));
    const Kind = recipeOf(world.scenario.lock).isFair ? FairLock : RedissonLock;
    return {
      servers,
      createLock: (thread, token) => new Kind(thread, token, servers, subscriptionsOf(thread)),
    };
  },

  zookeeper(world) {
    const servers = world.backend.createZooKeeper();
    const sessionOf = perService((thread) => new ZooKeeperSession(thread, servers));
    return { servers, createLock: (thread, token) => new ZooKeeperLock(thread, token, sessionOf(thread)) };
  },
};
