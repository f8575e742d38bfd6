import type { Obstacle } from "../../sim/real/obstacle";
import type { Answer, ProxyLine } from "../../sim/real/protocol";

/** What the page and the proxy agree on. The page imports this, so it uses nothing of Node's. */

export const LOOPBACK = "127.0.0.1";

/** A GET here gives the offer, and a WebSocket here is one run. */
export const PROXY_PATH = "/real-redis";

export interface Offer {
  /** Sent as the WebSocket's subprotocol, which keeps it out of every URL. */
  readonly secret: string;
  readonly address: ProxyLine["address"];
}

/** A message from the proxy. An obstacle may come unasked, and is the last. */
export type ProxyMessage = { readonly answer: Answer } | { readonly obstacle: Obstacle };
