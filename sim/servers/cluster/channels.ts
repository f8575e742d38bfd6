import type { Reply } from "../../trace/protocol";
import { Registry } from "../registry";
import type { Listener, Server } from "../server";

export interface Publication {
  readonly channel: string;
  readonly message: string;
}

/**
 * Pub/sub subscriptions. They belong to the cluster and not to one server, because a client library
 * subscribes again by itself after a restart or a failover.
 */
export class Channels {
  private readonly subscribers = new Registry<Listener>();

  constructor(private readonly masterOf: (service: Listener) => Server) {}

  subscribe(service: Listener, channel: string): Reply {
    this.subscribers.add(channel, service);
    return ["subscribe", channel, 1];
  }

  unsubscribe(service: Listener, channel: string): Reply {
    this.subscribers.delete(channel, service);
    return ["unsubscribe", channel, 0];
  }

  listeners(server: Server, channel: string): Listener[] {
    const subscribers = this.subscribers.of(channel);
    return [...subscribers].filter((service) => service.up && this.masterOf(service) === server);
  }

  deliver(server: Server, { channel, message }: Publication): void {
    if (server.up)
      for (const service of this.listeners(server, channel)) server.notify(service, channel, message);
  }
}
