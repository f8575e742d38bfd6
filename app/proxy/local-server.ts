import type { ChildProcess } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { ServerPlan } from "../../sim/real/protocol";
import { LOOPBACK } from "./address";
import { Connections, type Layout } from "./connections";
import { Relay, type Route } from "./relay";
import { freePort, type ServerFolder } from "./server-folder";

/** Another program can take a free port before Redis does. */
const START_TRIES = 3;

/** Whom a user's program is logged in as. */
export const PROGRAM_USER = "program";

/** What the servers of one run share. */
export interface Site {
  readonly program: string;
  readonly serverFolder: ServerFolder;
  /** Keeps other users of this computer out. */
  readonly password: string;
  readonly layout: Layout;
  onDeath(server: string): void;
}

/** Ends by itself once the run is over, because the test's command then fails. */
async function until(test: () => Promise<boolean>): Promise<void> {
  while (!(await test())) await setTimeout(1);
}

/** A redis-server that the proxy started, and the faults that can be done to it. */
export class LocalServer {
  connections!: Connections;
  port = 0;
  private child: ChildProcess | null = null;
  private relay: Relay | null = null;
  private stopped = false;

  constructor(
    private readonly plan: ServerPlan,
    readonly site: Site,
  ) {}

  get up(): boolean {
    return this.child !== null;
  }

  async start(triesLeft = START_TRIES): Promise<void> {
    const { program, serverFolder, password, layout, onDeath } = this.site;
    const { name } = this.plan;
    this.port = await freePort();
    try {
      this.child = await serverFolder.launch(
        program,
        [await this.configure()],
        "Ready to accept connections",
      );
    } catch (error) {
      if (triesLeft > 1) return this.start(triesLeft - 1);
      throw error;
    }
    if (serverFolder.closed) return;
    const endpoint = { host: LOOPBACK, port: this.port, password };
    this.connections = new Connections(name, endpoint, layout, () => onDeath(name));
    await this.connections.open();
  }

  async kill(): Promise<void> {
    const { child } = this;
    // Once it has answered, its last write has also left for the replicas.
    if (!this.stopped) await this.connections.call("PING");
    this.disconnect();
    this.child = null;
    this.stopped = false;
    if (child !== null) await this.site.serverFolder.kill(child);
  }

  async stop(): Promise<void> {
    await this.connections.call("PING");
    this.stopped = true;
    this.child?.kill("SIGSTOP");
  }

  continue(): void {
    this.stopped = false;
    this.child?.kill("SIGCONT");
  }

  async promote(): Promise<void> {
    await this.connections.call("REPLICAOF", "NO", "ONE");
    this.relay?.close();
    this.relay = null;
  }

  /** With no master, it becomes a replica that hears nothing. */
  async follow(master: LocalServer | null): Promise<void> {
    const former = this.relay;
    // A new address makes Redis connect at once, and not on its next retry.
    const relay = new Relay(master?.port ?? null);
    this.relay = relay;
    try {
      await this.connections.call("REPLICAOF", LOOPBACK, String(await relay.listen()));
    } finally {
      former?.close();
    }
    if (master === null) return;
    await until(async () => {
      const own = await this.connections.info("default");
      const theirs = await master.connections.info("replication");
      return (
        own.get("master_link_status") === "up" &&
        own.get("master_repl_offset") === theirs.get("master_repl_offset") &&
        // A replica rewrites its append-only file after a full copy, and is durable only then.
        own.get("aof_rewrite_in_progress") === "0" &&
        own.get("aof_rewrite_scheduled") === "0"
      );
    });
    relay.hold();
  }

  divert(route: Route): void {
    this.relay?.divert(route);
  }

  async replicateUpTo(offset: number): Promise<void> {
    this.relay?.letThrough(Math.max(0, offset - (await this.connections.offset())));
    await until(async () => (await this.connections.offset()) >= offset);
  }

  /** Has this replica tell its master how far it is, which it otherwise does once a second. */
  async acknowledgeTo(master: LocalServer): Promise<void> {
    const { relay, port } = this;
    if (relay === null) return;
    const offset = await this.connections.offset();
    relay.passesAcknowledgements = true;
    // The command has no reply, which ioredis would wait for.
    const socket = connect(port, LOOPBACK).on("error", () => {});
    socket.end(`AUTH ${this.site.password}\r\nREPLCONF GETACK *\r\n`).resume();
    await until(async () => {
      const replicas = [...(await master.connections.info("replication")).values()];
      return replicas.some((line) => line?.includes(`port=${port},state=online,offset=${offset},`));
    });
    relay.passesAcknowledgements = false;
  }

  disconnect(): void {
    this.connections?.close();
    this.relay?.close();
    this.relay = null;
  }

  /** Returns the path of the configuration file. */
  private async configure(): Promise<string> {
    const { serverFolder, password, layout } = this.site;
    const { name, persistence } = this.plan;
    const folder = join(serverFolder.folder, name);
    // Replication leaves a snapshot behind even when saving is off.
    if (persistence === "none") await rm(folder, { recursive: true, force: true });
    if (!existsSync(folder)) await mkdir(folder);
    const settings = [
      `bind ${LOOPBACK}`,
      `port ${this.port}`,
      `dir ${JSON.stringify(folder)}`,
      `requirepass ${password}`,
      `masterauth ${password}`,
      // It must not have the server dial an address for it, as REPLICAOF and MIGRATE would.
      `user ${PROGRAM_USER} on >${password} ~* &* +@all -@admin -migrate +config|get`,
      "maxmemory 64mb",
      'save ""',
      ...(persistence === "none" ? [] : ["appendonly yes", `appendfsync ${persistence}`]),
      // A first copy through a file takes one tick of `hz`. The default way waits for 5 s.
      "repl-diskless-sync no",
      `hz ${layout.replicated ? 100 : 10}`,
      // The stream carries only the run's writes, and holding it back breaks no link.
      "repl-ping-replica-period 3600",
      "repl-timeout 7200",
    ];
    const file = join(folder, "redis.conf");
    await writeFile(file, settings.join("\n"));
    return file;
  }
}
