import { existsSync } from "node:fs";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import openInBrowser from "open";
import { LOOPBACK } from "../proxy/address";
import type { RedisProxy } from "../proxy/proxy";
import { t } from "../words";
import { codeOf, messageOf, Refusal } from "./exit";
import { WEB_ROOT } from "./library";
import { DEFAULT_PORT } from "./options";
import { startProxy } from "./proxy";
import { type Shortcut, startServer } from "./server";
import { print } from "./terminal";

export interface ServeOptions {
  readonly port?: number;
  readonly open: boolean;
  readonly redisUrl?: string;
}

async function listen(
  chosenPort: number | undefined,
  proxy: RedisProxy,
  shortcut?: Shortcut,
): Promise<Server> {
  const port = chosenPort ?? DEFAULT_PORT;
  try {
    return await startServer(WEB_ROOT, port, proxy, shortcut);
  } catch (error) {
    if (chosenPort === undefined) return listen(0, proxy, shortcut);
    const key = codeOf(error) === "EADDRINUSE" ? "cli.error.portBusy" : "cli.error.cannotListen";
    throw new Refusal([{ message: t(key, { port: String(port), reason: messageOf(error) }) }]);
  }
}

export async function serveCommand(
  { port, open, redisUrl }: ServeOptions,
  shortcut?: Shortcut,
): Promise<void> {
  if (!existsSync(join(WEB_ROOT, "index.html"))) throw new Refusal([{ message: t("cli.error.notBuilt") }]);
  const server = await listen(port, startProxy(redisUrl), shortcut);
  const address = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${shortcut?.path ?? ""}`;
  print([[t("cli.serving", { address })]]);
  // Where no browser opens, the printed address is all that the user needs.
  if (open) await openInBrowser(address).catch(() => {});
}
