import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { REAL_LIMITS } from "../../sim/real/limits";
import { LOOPBACK, type Offer, type ProxyMessage } from "./address";
import type { RedisProxy } from "./proxy";

/** Another site can point a name of its own at this computer, but cannot send one of these as the Host. */
function ownOrigin({ headers, socket }: IncomingMessage): string | undefined {
  const origins = [LOOPBACK, "localhost"].map((name) => new URL(`http://${name}:${socket.localPort}`));
  return origins.find(({ host }) => host === headers.host)?.origin;
}

/** The proxy's door for the page, and for no other site that is open in the same browser. */
export class Gateway {
  private readonly secret = randomBytes(24).toString("hex");
  private readonly sockets = new WebSocketServer({ noServer: true, maxPayload: REAL_LIMITS.messageBytes });

  constructor(private readonly proxy: RedisProxy) {}

  /** With no CORS header on it, a browser shows the answer only to the page's own origin. */
  offer(request: IncomingMessage, response: ServerResponse): void {
    const own = ownOrigin(request);
    const { origin = own, "sec-fetch-site": site = "same-origin" } = request.headers;
    if (own === undefined || origin !== own || site !== "same-origin") {
      response.writeHead(403).end();
      return;
    }
    const offer: Offer = { secret: this.secret, address: this.proxy.address };
    response
      .writeHead(200, {
        "Content-Type": "application/json",
        "Cache-Control": "no-store",
        "Cross-Origin-Resource-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
      })
      .end(JSON.stringify(offer));
  }

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const own = ownOrigin(request);
    const given = Buffer.from(request.headers["sec-websocket-protocol"] ?? "");
    const knowsSecret =
      given.length === this.secret.length && timingSafeEqual(given, Buffer.from(this.secret));
    if (own !== undefined && request.headers.origin === own && knowsSecret) {
      this.sockets.handleUpgrade(request, socket, head, (webSocket) => this.serve(webSocket));
    } else socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n", () => socket.destroy());
  }

  private serve(socket: WebSocket): void {
    const session = this.proxy.openSession();
    const send = (message: ProxyMessage): void => socket.send(JSON.stringify(message));
    socket.on("message", (message) => {
      // A client that asks without reading the answers would fill this process's memory.
      if (socket.bufferedAmount > REAL_LIMITS.messageBytes) return socket.terminate();
      session.handle(String(message)).then(
        (answer) => send({ answer }),
        // The obstacle is sent once, as the session ends.
        () => {},
      );
    });
    socket.on("error", () => session.end({ code: "not-allowed" }));
    socket.on("close", () => session.end({ code: "proxy-lost" }));
    void session.ended.then((obstacle) => {
      if (obstacle !== null) send({ obstacle });
      setImmediate(() => socket.close());
    });
  }
}
