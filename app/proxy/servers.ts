import { randomBytes } from "node:crypto";
import { ObstacleError } from "../../sim/real/obstacle";
import { keysUnder, type Plan, type Software } from "../../sim/real/protocol";
import { findProgram } from "../setup/find-program.mjs";
import type { Connections, Layout } from "./connections";
import { supportedSoftware } from "./info";
import { LocalServer } from "./local-server";
import { ServerFolder } from "./server-folder";

/** The servers of one run. */
export interface Servers {
  readonly prefix: string;
  readonly layout: Layout;
  open(): Promise<Software>;
  connectionsTo(name: string): Connections | undefined;
  /** The process behind a name, if Lockstep started it. No other may be harmed. */
  own(name: string): LocalServer | undefined;
  /** Leaves nothing of the run behind. */
  close(): Promise<void>;
}

export type OnDeath = (server: string) => void;

export function findRedis(): string {
  const chosen = process.env.LOCKSTEP_REDIS_SERVER;
  const program = findProgram(chosen ? [chosen] : ["redis-server", "valkey-server"]);
  // The faults are Unix signals.
  if (program !== undefined && process.platform !== "win32") return program;
  throw new ObstacleError(
    chosen && !program ? { code: "bad-program", detail: chosen } : { code: "no-redis" },
  );
}

export function localServers({ servers: plans, lockType }: Plan, onDeath: OnDeath): Servers {
  const layout = {
    keys: keysUnder(""),
    lockType,
    replicated: plans.some(({ name }) => name.startsWith("m1r")),
    attached: false,
  };
  const program = findRedis();
  const site = {
    program,
    serverFolder: new ServerFolder(),
    password: randomBytes(16).toString("hex"),
    layout,
    onDeath,
  };
  const servers = new Map(plans.map((plan) => [plan.name, new LocalServer(plan, site)]));
  return {
    prefix: "",
    layout,
    async open() {
      const all = [...servers.values()];
      await Promise.all(all.map((server) => server.start()));
      return supportedSoftware(await (all[0] as LocalServer).connections.info("server"));
    },
    connectionsTo: (name) => servers.get(name)?.connections,
    own: (name) => servers.get(name),
    close() {
      for (const server of servers.values()) server.disconnect();
      return site.serverFolder.close();
    },
  };
}
