// Keeps a program's hard-coded addresses from being reached. It is no defence against code that means to get out.

import childProcess from "node:child_process";
import dgram from "node:dgram";
import dns from "node:dns";
import inspector from "node:inspector";
import module from "node:module";
import net from "node:net";
import tls from "node:tls";
import { promisify } from "node:util";
import workers from "node:worker_threads";
import { report } from "./parent";

type Callback = (error: null, ...results: unknown[]) => void;

/** A lookup gives each master an address of its own. It only stands for the name, and is never dialled. */
const addressOf = (master: number): string => `127.76.83.${master + 1}`;

/** What finishes each connection, once the run's network has carried its handshake. */
const connecting = new Map<number, () => void>();
let sockets = 0;

export function onConnected(socket: number): void {
  connecting.get(socket)?.();
  connecting.delete(socket);
}

function answerLookup(address: string, options: unknown, callback: Callback): void {
  if ((options as dns.LookupOptions | undefined)?.all) callback(null, [{ address, family: 4 }]);
  else callback(null, address, 4);
}

/** Whatever the forms of `connect` and `tls.connect` hold, only these matter. */
function partsOf(args: unknown[]): { options: net.TcpSocketConnectOpts; callback?: () => void } {
  // `net.connect` passes its arguments on as one array.
  const words = args.flat();
  const host = typeof words[1] === "string" ? words[1] : undefined;
  return {
    options: Object.assign({ host }, ...words.filter((word) => typeof word === "object")),
    callback: words.find((word): word is () => void => typeof word === "function"),
  };
}

function leadSockets(masterAt: (host: unknown) => number): void {
  const { connect } = net.Socket.prototype;
  net.Socket.prototype.connect = function (this: net.Socket, ...args: unknown[]): net.Socket {
    const { options, callback } = partsOf(args);
    const socket = sockets++;
    const { port } = report({ kind: "connect", socket, master: masterAt(options.host) });
    // Node takes a slow lookup for a slow connection, so the client's own timeouts apply.
    const lookup = (_name: string, how: unknown, found: Callback): void =>
      void connecting.set(socket, () => answerLookup("127.0.0.1", how, found));
    return Reflect.apply(connect, this, [{ host: "relay.invalid", port, family: 4, lookup }, callback]);
  };

  // The servers speak no TLS, so the program is given a plain socket that says it is secure.
  tls.connect = (...args: unknown[]): tls.TLSSocket => {
    const { options, callback } = partsOf(args);
    const socket = (options as tls.ConnectionOptions).socket ?? net.connect(options);
    const secure = (): boolean => socket.emit("secureConnect");
    if ((socket as net.Socket).connecting) socket.once("connect", secure);
    else process.nextTick(secure);
    if (callback) socket.once("secureConnect", callback);
    return Object.assign(socket, { authorized: true, encrypted: true }) as tls.TLSSocket;
  };
}

function leadLookups(masterAt: (host: unknown) => number): void {
  const lookup = (host: string, ...rest: unknown[]): void =>
    process.nextTick(answerLookup, addressOf(masterAt(host)), rest[0], rest.at(-1));
  async function promised(host: string, options?: dns.LookupOptions): Promise<unknown> {
    const found = { address: addressOf(masterAt(host)), family: 4 };
    return options?.all ? [found] : found;
  }
  Object.assign(dns, { lookup: Object.assign(lookup, { [promisify.custom]: promised }) });
  Object.assign(dns.promises, { lookup: promised });
}

/** The run is told first, so no `catch` can hide the attempt. */
function refuse(owner: object, names: readonly string[], feature?: string): void {
  for (const name of names.filter((each) => each in owner)) {
    function refused(): never {
      report({ kind: "refused", feature: feature ?? name });
      process.exit(1);
    }
    Object.defineProperty(owner, name, { value: refused, configurable: true, writable: true });
  }
}

function refuseOtherWaysOut(): void {
  refuse(globalThis, ["fetch", "WebSocket", "EventSource"]);
  refuse(dgram.Socket.prototype, ["bind", "connect", "send"], "node:dgram");
  refuse(net.Server.prototype, ["listen"], "server.listen");
  refuse(childProcess.ChildProcess.prototype, ["spawn"], "node:child_process");
  refuse(childProcess, ["spawnSync", "execSync", "execFileSync"], "node:child_process");
  refuse(workers, ["Worker"], "node:worker_threads");
  // Its hooks run in a thread that has no guard.
  refuse(module, ["register"], "module.register");
  refuse(inspector, ["open"], "node:inspector");
  for (const name of ["dlopen", "execve", "binding"]) refuse(process, [name], `process.${name}`);
  for (const owner of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
    const queries = Object.getOwnPropertyNames(owner).filter((name) =>
      /^(resolve|reverse|lookupService)/.test(name),
    );
    for (const name of queries) refuse(owner, [name], `dns.${name}`);
  }
}

/** `hosts` are the masters' names. Any other host, port or path leads to the first. */
export function guard(hosts: readonly string[]): void {
  const masterAt = (host: unknown): number =>
    Math.max(
      0,
      hosts.findIndex((name, at) => host === name || host === addressOf(at)),
    );
  leadSockets(masterAt);
  leadLookups(masterAt);
  refuseOtherWaysOut();
  module.syncBuiltinESMExports();
}
