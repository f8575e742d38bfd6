import type { Kernel } from "../../../kernel/kernel";
import { Stream } from "../../../kernel/stream";
import type { Bytes } from "../../../sandbox/protocol";
import type { RedisServer } from "../../../servers/cluster/redis-server";
import type { RedisConnection } from "../../../servers/connection/connection";
import type { Call } from "../../../servers/server";
import type { Reply } from "../../../trace/protocol";
import type { Service } from "../../service";

/** What a socket tells the service that has it, as that reads. */
export interface SocketListener {
  onConnected(server: string): void;
  /** What no command asked for, such as a published message. */
  onPush(server: string, reply: Reply, bytes: Bytes, sentAtMs: number): void;
  onClosed(server: string, isReset: boolean): void;
}

interface Link {
  readonly server: RedisServer;
  readonly incarnation: number;
  readonly connection: RedisConnection;
  readonly up: Stream;
  readonly down: Stream;
}

/** A TCP connection from a service to whichever server is the master at its address. */
export class Socket {
  /** While it is set, what the server sends goes nowhere. */
  isMuted = false;
  private link: Link | null = null;
  private isOver = false;

  constructor(
    private readonly kernel: Kernel,
    private readonly service: Service,
    private readonly masterNow: () => RedisServer,
    private readonly listener: SocketListener,
  ) {}

  get server(): RedisServer {
    return this.link?.server ?? this.masterNow();
  }

  /** A server that is down or cut off says nothing, so the attempt waits. */
  connect(): void {
    const server = this.masterNow();
    if (!server.up || !this.kernel.network.connects(this.service, server)) return;
    const { up, down } = this.open();
    up.signal(() => down.signal(() => this.listener.onConnected(server.name)));
  }

  /** Joins the two ends, with no handshake. */
  open(): Link {
    const { kernel, service, listener } = this;
    const server = this.masterNow();
    const reset = (): void => this.end(true);
    const down = new Stream(kernel, server, service, reset);
    const connection = server.accept({
      push: (reply, bytes) => {
        const sentAtMs = kernel.scheduler.nowMs;
        if (!this.isMuted) down.send(() => listener.onPush(server.name, reply, bytes, sentAtMs));
      },
      close: () => this.end(false),
    });
    const up = new Stream(kernel, service, server, reset);
    this.link = { server, incarnation: server.incarnation, connection, up, down };
    return this.link;
  }

  /** Commands that were written together travel together. */
  send(calls: readonly Call[]): void {
    const { up, connection, server } = this.link as Link;
    const { scheduler } = this.kernel;
    let next = 0;
    const runRest = (): void => {
      // A fault at a grant can stop the server between two of them.
      while (next < calls.length && server.running) {
        const call = calls[next++] as Call;
        scheduler.cause = call.index;
        connection.receive(call);
      }
      if (next < calls.length) scheduler.whenOpen(server.gate, runRest);
    };
    up.send(runRest);
  }

  /** Has the server run a command now, with no network between. */
  replay(call: Call): void {
    this.link?.connection.receive(call);
  }

  answer({ command }: Call, reply: Reply, read: (bytes: Bytes) => void): void {
    const { connection, down } = this.link as Link;
    const bytes = connection.encode(command, reply);
    if (!this.isMuted) down.send(() => read(bytes));
  }

  /** The service has closed it, or has gone down. */
  close(): void {
    const { link } = this;
    this.isOver = true;
    link?.down.abort();
    link?.up.end(() => link.connection.close());
  }

  /** Reacts to a change in who is up, who is the master, and who can reach whom. */
  review(): void {
    const { link } = this;
    if (link === null) {
      if (!this.isOver) this.connect();
      return;
    }
    const { server, incarnation, up, down } = link;
    const hasRestarted = server.up && server.incarnation !== incarnation;
    if (hasRestarted || server !== this.masterNow()) this.abort(link);
    up.resume();
    down.resume();
  }

  /** Each end learns of it once it has read what was sent before. */
  private end(isReset: boolean): void {
    const { server, connection, up, down } = this.link as Link;
    up.end(() => connection.close());
    down.end(() => this.tellClosed(server, isReset));
  }

  private abort({ server, connection, up, down }: Link): void {
    const { scheduler, network } = this.kernel;
    up.abort();
    down.abort();
    connection.close();
    if (!this.isOver)
      scheduler.after(network.settings.latencyMs, this.service.gate, () => this.tellClosed(server, true));
  }

  private tellClosed(server: RedisServer, isReset: boolean): void {
    if (this.isOver) return;
    this.isOver = true;
    this.listener.onClosed(server.name, isReset);
  }
}
