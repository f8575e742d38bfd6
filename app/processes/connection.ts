import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import type { Service } from "../../sim/clients/service";
import { Stream } from "../../sim/kernel/stream";
import { CommandReader } from "../../sim/servers/connection/resp";
import type { Command } from "../../sim/trace/protocol";
import { LOOPBACK } from "../proxy/address";
import { asProgram, LOGGED_IN, logIn } from "./login";
import type { Milestones } from "./milestones";
import type { RedisProcess } from "./redis-process";
import type { Stage } from "./stage";

/** What a connection needs of the process that asked for it. */
export interface Caller {
  readonly service: Service;
  readonly milestones: Milestones;
  /** The master that its address now leads to. */
  masterNow(): RedisProcess;
  /** Lets the process dial the relay. */
  onConnected(): void;
  onTraffic(): void;
}

interface Link {
  readonly master: RedisProcess;
  readonly incarnation: number;
  readonly socket: Socket;
  readonly up: Stream;
  readonly down: Stream;
}

/** The client has hung up. */
const END = null;

/** One of a program's connections: a real socket at each end, and the scenario's network between them. */
export class Connection {
  private readonly listener = createServer({ noDelay: true }, (socket) => this.accept(socket));
  private readonly reader = new CommandReader();
  /** What has reached the server, and it has yet to run. */
  private readonly inbox: (Command | typeof END)[] = [];
  private client: Socket | null = null;
  private link: Link | null = null;
  private isReset = false;
  private isOver = false;

  constructor(
    private readonly stage: Stage,
    private readonly caller: Caller,
  ) {}

  /** Returns the port, which takes this one connection and no other. */
  async listen(): Promise<number> {
    await once(this.listener.listen(0, LOOPBACK), "listening");
    return (this.listener.address() as AddressInfo).port;
  }

  /** Reacts to a change in who is up, who is the master, and who can reach whom. */
  review(): void {
    const { link, caller } = this;
    if (this.isOver) return;
    if (link === null) return void this.open();
    const { master, incarnation, up, down } = link;
    const hasRestarted = master.up && master.incarnation !== incarnation;
    if (hasRestarted || master !== caller.masterNow()) this.abort(link);
    up.resume();
    down.resume();
  }

  close(): void {
    this.isOver = true;
    this.listener.close();
    this.client?.destroy();
    this.link?.socket.destroy();
  }

  /** A server that is down or cut off says nothing, so the attempt waits. */
  private open(): void {
    const { world, time } = this.stage;
    const { service } = this.caller;
    const master = this.caller.masterNow();
    if (!master.up || !world.network.connects(service, master)) return;
    const { incarnation, server } = master;
    const socket = connect({ host: LOOPBACK, port: server.port, noDelay: true });
    const onDrop = (): void => this.end(() => this.reset());
    const up = new Stream(world, service, master, onDrop);
    const down = new Stream(world, master, service, onDrop);
    this.link = { master, incarnation, socket, up, down };

    // A server that was killed closes its sockets, where one that has lost its power says nothing.
    const fromMaster = (action: () => void): void =>
      time.happen(master.gate, () => master.incarnation === incarnation && action());
    let unseenBytes = LOGGED_IN.length;
    socket.on("data", (all) => {
      const bytes = all.subarray(unseenBytes);
      unseenBytes -= all.length - bytes.length;
      if (bytes.length > 0) fromMaster(() => this.carry(down, () => this.client?.write(bytes)));
    });
    socket.on("error", () => {}).on("close", () => fromMaster(() => this.end(() => this.client?.end())));
    socket.write(logIn(server.site.password));

    if (time.hasBegun) up.signal(() => down.signal(() => this.caller.onConnected()));
    else this.caller.onConnected();
  }

  private accept(client: Socket): void {
    const { time } = this.stage;
    const { gate } = this.caller.service;
    this.listener.close();
    this.client = client.on("error", () => {});
    if (this.isReset) return void client.resetAndDestroy();
    client.on("data", (bytes) => time.happen(gate, () => this.send(this.commandsIn(bytes))));
    client.on("close", () => time.happen(null, () => this.end(() => {})));
  }

  private commandsIn(bytes: Buffer): Command[] {
    try {
      return this.reader.read(bytes.toString("latin1"));
    } catch {
      this.stage.session.end({ code: "not-resp" });
      return [];
    }
  }

  private send(commands: readonly Command[]): void {
    const { link } = this;
    if (link === null || commands.length === 0) return;
    const { milestones, service } = this.caller;
    milestones.beforeSending(commands);
    // A fault at `deleting` strikes before the command has left.
    this.stage.world.scheduler.whenOpen(service.gate, () =>
      this.carry(link.up, () => this.arrive(link, commands)),
    );
  }

  private arrive(link: Link, arrivals: readonly (Command | typeof END)[]): void {
    const isIdle = this.inbox.length === 0;
    this.inbox.push(...arrivals);
    if (isIdle) this.deliverNext(link);
  }

  /** One at a time, since a fault at a grant can stop the server between two of them. */
  private deliverNext(link: Link): void {
    const { time, world } = this.stage;
    const { master, socket } = link;
    const [command] = this.inbox;
    if (command === undefined) return;
    if (command === END) return void socket.end();
    const bytes = asProgram(command, master.server.site.password);
    const write = (): Promise<void> => new Promise((resolve) => socket.write(bytes, () => resolve()));
    const goOn = (): void =>
      world.scheduler.whenOpen(master.gate, () => {
        this.inbox.shift();
        this.deliverNext(link);
      });
    if (time.hasBegun) this.caller.milestones.deliver(command, master, write, goOn);
    else void write().then(goOn);
  }

  private carry(stream: Stream, deliver: () => void): void {
    this.caller.onTraffic();
    if (this.stage.time.hasBegun) stream.send(deliver);
    else deliver();
  }

  /** Each end learns of it once it has read what was sent before. */
  private end(tellClient: () => void): void {
    const { link } = this;
    if (link === null) return;
    const { up, down } = link;
    const tellServer = (): void => this.arrive(link, [END]);
    if (this.stage.time.hasBegun) {
      up.end(tellServer);
      down.end(tellClient);
    } else {
      tellServer();
      tellClient();
    }
  }

  private abort({ socket, up, down }: Link): void {
    const { scheduler, network } = this.stage.world;
    this.isOver = true;
    up.abort();
    down.abort();
    socket.destroy();
    scheduler.after(network.settings.latencyMs, null, () => this.reset());
  }

  private reset(): void {
    const { world } = this.stage;
    const { client, caller } = this;
    if (this.isReset || client?.destroyed) return;
    this.isReset = true;
    const server = this.link?.master.name ?? "";
    world.recorder.record({ kind: "connection", service: caller.service.name, server, change: "reset" });
    if (client === null) caller.onConnected();
    else client.resetAndDestroy();
  }
}
