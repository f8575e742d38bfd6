import { getOrAdd } from "../../collections";
import type { Reply } from "../protocol";
import type { Call, Listener, Server } from "../server";

export interface Publication {
  readonly channel: string;
  readonly message: string;
}

/**
 * Pub/sub subscriptions. They belong to the cluster and not to one server, because a client library
 * subscribes again by itself after a restart or a failover.
 */
export class Channels {
  private readonly subscribers = new Map<string, Set<Listener>>();

  constructor(private readonly masterOf: (service: Listener) => Server) {}

  execute({ purpose, command, service }: Call): Reply {
    const channel = command[1] as string;
    const subscribers = getOrAdd(this.subscribers, channel, () => new Set());
    if (purpose === "subscribe") subscribers.add(service);
    else subscribers.delete(service);
    return [purpose, channel, Number(subscribers.has(service))];
  }

  listeners(server: Server, channel: string): Listener[] {
    const subscribers = this.subscribers.get(channel) ?? [];
    return [...subscribers].filter((service) => service.up && this.masterOf(service) === server);
  }

  deliver(server: Server, { channel, message }: Publication): void {
    if (server.up)
      for (const service of this.listeners(server, channel)) server.notify(service, channel, message);
  }
}
