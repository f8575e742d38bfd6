import { randomBytes } from "node:crypto";
import { ObstacleError } from "../../sim/real/obstacle";
import { keysUnder, type Plan } from "../../sim/real/protocol";
import { withConnection } from "./connect";
import { Connections } from "./connections";
import type { Endpoint } from "./endpoint";
import type { OnDeath, Servers } from "./servers";
import { requireSuitable } from "./suitability";

export interface UsersRedis {
  readonly endpoint: Endpoint;
  /** Hears of keys that could not be removed, since the run's own client may be gone by then. */
  onLeftovers?(prefix: string): void;
}

/** The user's own Redis, as both the lock's master and the store. */
export function attachedServer(
  { endpoint, onLeftovers }: UsersRedis,
  { servers: plans, lockType }: Plan,
  onDeath: OnDeath,
): Servers {
  if (plans.some(({ name }) => name !== "m1" && name !== "store"))
    throw new ObstacleError({ code: "not-allowed" });
  const prefix = `lockstep:${randomBytes(8).toString("hex")}:`;
  const layout = { keys: keysUnder(prefix), lockType, replicated: false, attached: true };
  const servers = new Map(
    plans.map(({ name }) => [name, new Connections(name, endpoint, layout, () => onDeath(name))]),
  );
  let opened = false;
  return {
    prefix,
    layout,
    async open() {
      const software = await requireSuitable(endpoint, layout);
      for (const connections of servers.values()) await connections.open();
      opened = true;
      return software;
    },
    connectionsTo: (name) => servers.get(name),
    own: () => undefined,
    async close() {
      // A command still on its way must not land after the keys are removed.
      await Promise.all([...servers.values()].map((connections) => connections.drain()));
      if (!opened) return;
      const { channel: _channel, ...keys } = layout.keys;
      // A fresh connection, since the run may have ended because it lost its own.
      await withConnection(endpoint, (redis) => redis.del(Object.values(keys))).catch(() =>
        onLeftovers?.(prefix),
      );
    },
  };
}
