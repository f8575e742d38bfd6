import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Command, Reply } from "../../../trace/protocol";

const HOST = "127.0.0.1";

/** The reply that starts at `from`, and where it ends; undefined until all of it has come. */
function parse(buffer: Buffer, from: number): [Reply, number] | undefined {
  const lineEnd = buffer.indexOf("\r\n", from);
  if (lineEnd < 0) return undefined;
  const kind = buffer.toString("utf8", from, from + 1);
  const line = buffer.toString("utf8", from + 1, lineEnd);
  const number = Number(line);
  let end = lineEnd + 2;
  if (kind === "+") return [{ status: line }, end];
  if (kind === "-") return [{ error: line }, end];
  if (kind === ":") return [number, end];
  if (number < 0) return [null, end];
  if (kind === "$") {
    return end + number + 2 > buffer.length
      ? undefined
      : [buffer.toString("utf8", end, end + number), end + number + 2];
  }
  const items: Reply[] = [];
  while (items.length < number) {
    const item = parse(buffer, end);
    if (item === undefined) return undefined;
    items.push(item[0]);
    end = item[1];
  }
  return [items, end];
}

const encode = (command: Command): string =>
  `*${command.length}\r\n${command.map((word) => `$${Buffer.byteLength(word)}\r\n${word}\r\n`).join("")}`;

/** Client libraries return a status and a string alike, and the proof must tell them apart. */
export class Connection {
  private buffer = Buffer.alloc(0);
  private readonly chunks: AsyncIterator<Buffer>;
  private readonly socket: Socket;

  constructor(socket: Socket) {
    this.socket = socket;
    this.chunks = socket[Symbol.asyncIterator]();
  }

  async read(): Promise<Reply> {
    for (;;) {
      const parsed = parse(this.buffer, 0);
      if (parsed !== undefined) {
        this.buffer = this.buffer.subarray(parsed[1]);
        return parsed[0];
      }
      const chunk = await this.chunks.next();
      if (chunk.done) throw new Error("Redis closed the connection");
      this.buffer = Buffer.concat([this.buffer, chunk.value]);
    }
  }

  async sendAll(commands: readonly Command[]): Promise<Reply[]> {
    this.socket.write(commands.map(encode).join(""));
    const replies: Reply[] = [];
    while (replies.length < commands.length) replies.push(await this.read());
    return replies;
  }

  async send(...command: string[]): Promise<Reply> {
    this.socket.write(encode(command));
    return this.read();
  }
}

export interface RealRedis {
  readonly port: number;
  connect(): Connection;
  stop(): Promise<void>;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Starts an empty server of its own. Rejects if there is no Redis to start. */
export async function startRedis(): Promise<RealRedis> {
  const program = process.env.LOCKSTEP_REDIS_SERVER || "redis-server";
  const folder = await mkdtemp(join(tmpdir(), "lockstep-redis-"));
  const port = await freePort();
  const server = spawn(program, ["--bind", HOST, "--port", String(port), "--save", "", "--dir", folder]);
  const ended = new Promise((resolve) => server.on("close", resolve)).then(() =>
    rm(folder, { recursive: true }),
  );

  await new Promise<void>((resolve, reject) => {
    let log = "";
    const fail = (reason: unknown) =>
      reject(new Error(`Cannot start ${program}. Install Redis or set LOCKSTEP_REDIS_SERVER. ${reason}`));
    server.on("error", fail).on("exit", () => fail(log));
    server.stdout.on("data", (chunk) => {
      log += chunk;
      if (log.includes("Ready to accept connections")) resolve();
    });
  });

  const sockets: Socket[] = [];
  return {
    port,
    connect() {
      const socket = connect({ host: HOST, port, noDelay: true });
      sockets.push(socket);
      return new Connection(socket);
    },
    async stop() {
      for (const socket of sockets) socket.destroy();
      // A server that is stuck in a script ignores SIGTERM.
      server.kill("SIGKILL");
      await ended;
    },
  };
}
