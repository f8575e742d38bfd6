import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import sirv from "sirv";
import { LOOPBACK, PROXY_PATH } from "../proxy/address";
import { Gateway } from "../proxy/gateway";
import type { RedisProxy } from "../proxy/proxy";

/** A short address that leads to a long link. */
export interface Shortcut {
  readonly path: string;
  /** From its "#" on. Its characters need no escape in a script. */
  readonly link: string;
}

/** A redirect's header could not be as long as a link. */
function leadOn({ link }: Shortcut, response: ServerResponse): void {
  response.writeHead(200, { "Content-Type": "text/html", "Cache-Control": "no-store" });
  response.end(`<!doctype html><script>location.replace("/${link}")</script>`);
}

/** Serves the files under `root`, and the proxy, to this computer alone. Port 0 takes any free one. */
export async function startServer(
  root: string,
  port: number,
  proxy: RedisProxy,
  shortcut?: Shortcut,
): Promise<Server> {
  // `dev` looks at the disk on each request, so a rebuild shows without a restart.
  const serveFile = sirv(root, { dev: true, etag: true });
  const gateway = new Gateway(proxy);
  const server = createServer((request, response) => {
    // The app needs no ranges, and sirv throws on one that runs backwards.
    delete request.headers.range;
    if (request.url === PROXY_PATH) gateway.offer(request, response);
    else if (shortcut && request.url === `/${shortcut.path}`) leadOn(shortcut, response);
    else serveFile(request, response);
  });
  server.on("upgrade", (request, socket, head) => gateway.upgrade(request, socket, head));
  await once(server.listen(port, LOOPBACK), "listening");
  return server;
}
