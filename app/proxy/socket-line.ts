import { type Obstacle, ObstacleError } from "../../sim/real/obstacle";
import type { Answer, ProxyLine, Request } from "../../sim/real/protocol";
import { type Offer, PROXY_PATH, type ProxyMessage } from "./address";

type OpenSocket = (url: string, protocol: string) => WebSocket;

/** A run's line to the proxy over a WebSocket, as the page uses it. */
class SocketLine implements ProxyLine {
  obstacle: Obstacle | null = null;
  private waiting: { resolve(answer: Answer): void; reject(error: Error): void } | null = null;

  constructor(
    private readonly socket: WebSocket,
    readonly address: string | null,
  ) {
    socket.addEventListener("message", ({ data }) => {
      const message: ProxyMessage = JSON.parse(data);
      if ("obstacle" in message) this.fail(message.obstacle);
      else this.waiting?.resolve(message.answer);
    });
    socket.addEventListener("close", () => this.fail({ code: "proxy-lost" }));
  }

  ask<Asked extends Request>(request: Asked): Promise<Answer<Asked["op"]>> {
    return new Promise((resolve, reject) => {
      if (this.obstacle !== null) throw new ObstacleError(this.obstacle);
      this.waiting = { resolve, reject };
      this.socket.send(JSON.stringify(request));
    });
  }

  private fail(obstacle: Obstacle): void {
    this.obstacle ??= obstacle;
    this.waiting?.reject(new ObstacleError(this.obstacle));
  }
}

/** Null if there is no proxy at this origin, as on a static host. */
export async function dialProxy(origin: string, openSocket: OpenSocket): Promise<ProxyLine | null> {
  const url = origin + PROXY_PATH;
  try {
    const { secret, address }: Offer = await (await fetch(url)).json();
    const socket = openSocket(url.replace("http", "ws"), secret);
    const line = new SocketLine(socket, address);
    await new Promise((resolve, reject) => {
      socket.addEventListener("open", resolve);
      socket.addEventListener("error", reject);
    });
    return line;
  } catch {
    return null;
  }
}
