import { SHIPPED_VERSIONS } from "../versions";
import { asyncHooks } from "./async-hooks";
import { Buffer } from "./buffer";
import { console } from "./console";
import { nodeCrypto } from "./crypto";
import { diagnosticsChannel } from "./diagnostics";
import { dns, dnsPromises } from "./dns";
import { missingImports } from "./ending";
import { withCode } from "./errors";
import { events } from "./events";
import { fileURLToPath, fs, fsPromises } from "./fs";
import { defineLazy, withGaps } from "./gaps";
import { ask } from "./host";
import { clearImmediate, setImmediate } from "./loop";
import { net, tls } from "./net";
import { os, process } from "./process";
import { moduleOf, port } from "./scripts";
import { Socket } from "./socket";
import { timerPromises } from "./timer-promises";
import { clearTimeout, setInterval, setTimeout } from "./timers";
import { util } from "./util";

export const timers = {
  setTimeout,
  setInterval,
  setImmediate,
  clearTimeout,
  clearInterval: clearTimeout,
  clearImmediate,
};

const ASSERTIONS =
  `AssertionError deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail ifError
  match notDeepEqual notDeepStrictEqual notEqual notStrictEqual rejects strict strictEqual throws`.split(
    /\s+/,
  );

function withLazy<Owner extends object>(
  owner: Owner,
  names: string[],
  find: (name: string) => unknown,
): Owner {
  for (const name of names) defineLazy(owner, name, () => find(name));
  return owner;
}

/** An assertion that holds needs no port. */
function assert(): object {
  const ok = (holds: unknown, ...rest: unknown[]): void =>
    holds ? undefined : port("assert").assert(holds, ...rest);
  return withLazy(Object.assign(ok, { ok }), ASSERTIONS, (name) => port("assert").assert[name]);
}

function url(): object {
  const module = withLazy({ fileURLToPath }, ["URL", "URLSearchParams"], (name) => port("whatwg-url")[name]);
  return withLazy(module, ["Url", "parse", "format", "resolve"], (name) => port("url")[name]);
}

const MODULES: Record<string, () => object> = {
  assert,
  "assert/strict": () => port("assert").assert.strict,
  async_hooks: asyncHooks,
  buffer: () => ({
    Buffer,
    atob,
    btoa,
    kMaxLength: 2 ** 32,
    constants: { MAX_LENGTH: 2 ** 32, MAX_STRING_LENGTH: 2 ** 29 - 24 },
  }),
  console: () => console,
  crypto: nodeCrypto,
  diagnostics_channel: diagnosticsChannel,
  dns: () => ({ ...dns, promises: getBuiltinModule("dns/promises") }),
  "dns/promises": () => dnsPromises,
  events: () => events,
  fs: () => ({ ...fs, promises: getBuiltinModule("fs/promises") }),
  "fs/promises": () => fsPromises,
  module: () => ({ createRequire: () => require }),
  net: () => net,
  os: () => os,
  path: () => port("path"),
  "path/posix": () => port("path"),
  perf_hooks: () => ({ performance }),
  process: () => process,
  querystring: () => port("querystring"),
  stream: () => port("stream"),
  "stream/promises": () => port("stream").promises,
  string_decoder: () => port("string-decoder"),
  timers: () => ({ ...timers, promises: timerPromises }),
  "timers/promises": () => timerPromises,
  tls: () => tls,
  tty: () => ({ isatty: () => false }),
  url,
  util,
  "util/types": () => (getBuiltinModule("util") as { types: object }).types,
  worker_threads: () => ({ isMainThread: true, threadId: 0 }),
};

const loaded = new Map<string, object>();

Socket.decoderOf = (encoding) => new (port("string-decoder").StringDecoder)(encoding);

export function getBuiltinModule(specifier: string): object | undefined {
  // The port of streams asks for "process/".
  const name = specifier.replace(/^node:|\/$/g, "");
  const title = `node:${name}`;
  if (!loaded.has(name) && ask("names", title) !== null)
    loaded.set(name, withGaps(title, MODULES[name]?.() ?? {}));
  return loaded.get(name);
}

export function require(specifier: string): unknown {
  const shipped = SHIPPED_VERSIONS.has(specifier) ? moduleOf(specifier) : undefined;
  if (shipped !== undefined) return shipped.exports;
  const module = getBuiltinModule(specifier);
  if (module !== undefined) return module;
  const error = withCode(new Error(`Cannot find module '${specifier}'`), "MODULE_NOT_FOUND");
  missingImports.set(error, specifier);
  throw error;
}
