// A `net.Socket` with the events of a real one, in their order. It is no Duplex, which would cost five times as much.

import { EventEmitter } from "events/";
import type { Bytes, Input } from "../protocol";
import type { AbortSignal } from "./abort";
import { bufferOf, bytesOf } from "./buffer";
import { type Context, capture, current, NO_CONTEXT } from "./context";
import { addressOf, nameOf } from "./dns";
import { AbortError, withCode } from "./errors";
import { unmodelled } from "./gaps";
import { outputs } from "./host";
import { type Callback, nextTick, runCallback, setImmediate } from "./loop";
import { setTimeout, type Timeout } from "./timers";

export interface SocketOptions {
  readonly host?: string;
  readonly port?: number | string;
  readonly path?: string;
  readonly timeout?: number;
  readonly signal?: AbortSignal;
  readonly onread?: unknown;
}

interface Write {
  readonly bytes: Bytes;
  readonly context: Context;
  readonly callback: Callback | undefined;
}

const FIRST_LOCAL_PORT = 49_152;
const open = new Map<number, Socket>();
let socketCount = 0;

/** `connect` takes options, a path, or a port and a host, and then a listener. */
export function connectArguments(values: unknown[]): [SocketOptions, Callback | undefined] {
  const [first, second] = values;
  const options = Object.assign({}, ...values.filter((value) => typeof value === "object"));
  if (typeof first === "string" && Number.isNaN(Number(first))) options.path = first;
  else if (typeof first !== "object") options.port = first;
  if (typeof second === "string") options.host = second;
  return [options, values.find((value) => typeof value === "function") as Callback | undefined];
}

export class Socket extends EventEmitter {
  connecting = false;
  destroyed = false;
  readable = true;
  writable = true;
  writableEnded = false;
  writableCorked = 0;
  readonly writableNeedDrain = false;
  readonly writableLength = 0;
  bytesRead = 0;
  bytesWritten = 0;
  remoteAddress: string | undefined;
  remotePort: number | undefined;
  remoteFamily: string | undefined;
  localAddress: string | undefined;
  localPort: number | undefined;
  timeout: number | undefined;
  /** `tls.connect` sets it. */
  encrypted: true | undefined;

  #id = 0;
  #peer = { address: "", port: 0 };
  /** What its events run in: the stores of whoever connected it, and no request, since requests share it. */
  #context = NO_CONTEXT;
  #unsent: Write[] = [];
  #unread: Bytes[] = [];
  #isFlowing: boolean | undefined;
  #decoder: { write(data: Buffer): string } | undefined;
  #idleTimer: Timeout | undefined;

  /** Set by the loader, so that only those who decode pay for it. */
  static decoderOf: (encoding: string) => { write(data: Buffer): string };

  constructor(options?: SocketOptions) {
    super();
    if (options?.onread) unmodelled("net.Socket with onread");
    const signal = options?.signal;
    if (signal === undefined) return;
    const abort = (): void => void this.destroy(new AbortError(signal));
    if (signal.aborted) nextTick(abort);
    signal.addEventListener("abort", abort);
    this.once("close", () => signal.removeEventListener("abort", abort));
  }

  static hear(input: Input & { kind: "connected" | "data" | "closed" }): void {
    const socket = open.get(input.socket);
    if (socket === undefined) return;
    const context = socket.#context;
    if (input.kind === "data") {
      const answering = input.request === null ? context : { ...context, request: input.request };
      runCallback(answering, socket.#received, [input.bytes], socket);
    } else if (input.kind === "connected") runCallback(context, socket.#connected, [], socket);
    else runCallback(context, socket.#lost, [input.isReset], socket);
  }

  get pending(): boolean {
    return this.connecting || !open.has(this.#id);
  }

  get closed(): boolean {
    return this.destroyed;
  }

  get readyState(): string {
    if (this.connecting) return "opening";
    if (this.readable) return this.writable ? "open" : "readOnly";
    return this.writable ? "writeOnly" : "closed";
  }

  connect(...values: unknown[]): this {
    const [{ host = "localhost", port = 0, path }, listener] = connectArguments(values);
    if (listener) this.once("connect", listener as () => void);
    Object.assign(this, {
      connecting: true,
      destroyed: false,
      readable: true,
      writable: true,
      writableEnded: false,
    });
    const { stores } = current();
    this.#context = stores === undefined ? NO_CONTEXT : { ...NO_CONTEXT, stores };
    this.#peer = { address: addressOf(host), port: Number(port) };
    this.#id = ++socketCount;
    open.set(this.#id, this);
    outputs.push({ kind: "connect", socket: this.#id, host: path ?? nameOf(host), port: Number(port) });
    return this;
  }

  write(data: string | Uint8Array, encoding?: string | Callback, last?: Callback): boolean {
    const callback = typeof encoding === "function" ? encoding : last;
    if (typeof data !== "string" && !ArrayBuffer.isView(data))
      throw withCode(
        new TypeError('The "chunk" argument must be a string or a Buffer.'),
        "ERR_INVALID_ARG_TYPE",
      );
    if (!this.writable) {
      const error = this.writableEnded
        ? withCode(new Error("write after end"), "ERR_STREAM_WRITE_AFTER_END")
        : withCode(new Error("Cannot call write after a stream was destroyed"), "ERR_STREAM_DESTROYED");
      if (callback) nextTick(callback, error);
      this.destroy(error);
      return false;
    }
    const bytes = bytesOf(data, typeof encoding === "string" ? encoding : undefined);
    this.#unsent.push({ bytes, context: capture(), callback });
    this.#flush();
    return true;
  }

  cork(): void {
    this.writableCorked++;
  }

  uncork(): void {
    if (this.writableCorked > 0) this.writableCorked--;
    this.#flush();
  }

  end(...values: unknown[]): this {
    if (typeof values.at(-1) === "function") this.once("finish", values.pop() as () => void);
    if (values[0] !== undefined && values[0] !== null) this.write(...(values as [string]));
    if (!this.writable) return this;
    this.writable = false;
    this.writableEnded = true;
    this.writableCorked = 0;
    if (!this.connecting) this.#finish();
    return this;
  }

  destroy(error?: Error): this {
    if (this.destroyed) return this;
    Object.assign(this, { connecting: false, destroyed: true, readable: false, writable: false });
    this.#idleTimer?.close();
    this.#hangUp();
    const unsent = withCode(new Error("Socket is closed"), "ERR_SOCKET_CLOSED");
    for (const { callback } of this.#unsent.splice(0)) if (callback) nextTick(callback, error ?? unsent);
    if (error) nextTick(() => this.emit("error", error));
    setImmediate(() => this.emit("close", Boolean(error)));
    return this;
  }

  destroySoon(): void {
    this.end();
  }

  resetAndDestroy(): this {
    return this.destroy();
  }

  setTimeout(timeoutMs: number, listener?: () => void): this {
    if (this.destroyed) return this;
    this.timeout = timeoutMs;
    this.#idleTimer?.close();
    this.#idleTimer = timeoutMs > 0 ? setTimeout(() => this.emit("timeout"), timeoutMs) : undefined;
    if (listener && timeoutMs > 0) this.once("timeout", listener);
    else if (listener) this.removeListener("timeout", listener);
    return this;
  }

  override on(type: string, listener: (...values: never[]) => void): this {
    if (type === "readable") unmodelled('net.Socket.on("readable")');
    super.on(type, listener as () => void);
    return type === "data" && this.#isFlowing !== false ? this.resume() : this;
  }

  override addListener(type: string, listener: (...values: never[]) => void): this {
    return this.on(type, listener);
  }

  pause(): this {
    this.#isFlowing = false;
    return this;
  }

  resume(): this {
    this.#isFlowing = true;
    if (this.#unread.length > 0) nextTick(() => this.#flow());
    return this;
  }

  isPaused(): boolean {
    return this.#isFlowing === false;
  }

  setEncoding(encoding: string): this {
    this.#decoder = Socket.decoderOf(encoding);
    return this;
  }

  address(): object {
    return { address: this.localAddress, family: "IPv4", port: this.localPort };
  }

  setNoDelay(): this {
    return this;
  }

  setKeepAlive(): this {
    return this;
  }

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  #connected(): void {
    this.connecting = false;
    this.remoteAddress = this.#peer.address;
    this.remotePort = this.#peer.port;
    this.remoteFamily = "IPv4";
    this.localAddress = "127.0.0.1";
    this.localPort = FIRST_LOCAL_PORT + this.#id;
    this.#idleTimer?.refresh();
    const hasEnded = this.writableEnded;
    this.#flush();
    this.emit("connect");
    this.emit("ready");
    if (this.encrypted) this.emit("secureConnect");
    if (hasEnded) this.#finish();
  }

  #received(bytes: Bytes): void {
    this.bytesRead += bytes.length;
    this.#idleTimer?.refresh();
    this.#unread.push(bytes);
    this.#flow();
  }

  #flow(): void {
    while (this.#isFlowing && !this.destroyed && this.#unread.length > 0) {
      const data = bufferOf(this.#unread.shift() as Bytes);
      this.emit("data", this.#decoder ? this.#decoder.write(data) : data);
    }
  }

  #lost(isReset: boolean): void {
    open.delete(this.#id);
    if (this.connecting) {
      const { address, port } = this.#peer;
      const fields = { errno: -111, code: "ECONNREFUSED", syscall: "connect", address, port };
      this.destroy(Object.assign(new Error(`connect ECONNREFUSED ${address}:${port}`), fields));
    } else if (isReset) {
      this.destroy(
        Object.assign(new Error("read ECONNRESET"), { errno: -104, code: "ECONNRESET", syscall: "read" }),
      );
    } else nextTick(() => this.#ended());
  }

  #ended(): void {
    if (this.destroyed) return;
    this.readable = false;
    this.emit("end");
    this.destroy();
  }

  /** What was held back goes as one write. */
  #flush(): void {
    const writes = this.#unsent;
    if (writes.length === 0 || this.connecting || this.writableCorked > 0 || !open.has(this.#id)) return;
    this.#unsent = [];
    let { request, places } = (writes[0] as Write).context;
    let bytes = "";
    for (const write of writes) {
      bytes += write.bytes;
      if (write.context.request !== request) ({ request, places } = NO_CONTEXT);
      if (write.callback) nextTick(write.callback, null);
    }
    this.bytesWritten += bytes.length;
    this.#idleTimer?.refresh();
    if (bytes !== "") outputs.push({ kind: "write", socket: this.#id, bytes, request, place: places[0] });
  }

  #finish(): void {
    this.#flush();
    this.#hangUp();
    nextTick(() => this.emit("finish"));
    setImmediate(() => this.#ended());
  }

  #hangUp(): void {
    if (open.delete(this.#id)) outputs.push({ kind: "close", socket: this.#id });
  }
}
