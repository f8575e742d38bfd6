import { mixText } from "../../mix";
import { console, outputStream } from "./console";
import { exit, processEvents } from "./ending";
import { defineLazy, unmodelled, withGaps } from "./gaps";
import { nextTick } from "./loop";
import { port } from "./scripts";
import { service } from "./service";

const VERSION = "20.19.0";
const NANOSECONDS = 1e9;
const FIRST_PID = 1_000;
const PIDS = 4_000_000;

const nanoseconds = (): number => Math.round(service.steadyMs * 1e6);

function hrtime([seconds, rest] = [0, 0]): [number, number] {
  const since = nanoseconds() - seconds * NANOSECONDS - rest;
  return [Math.floor(since / NANOSECONDS), since % NANOSECONDS];
}

export const process = Object.assign(processEvents, {
  title: "node",
  version: `v${VERSION}`,
  versions: { node: VERSION },
  release: { name: "node" },
  platform: "linux",
  arch: "x64",
  argv: ["node", "/program"],
  execArgv: [],
  execPath: "/usr/bin/node",
  pid: 0,
  ppid: 1,
  env: {} as Record<string, string | undefined>,
  cwd: () => "/",
  uptime: () => service.steadyMs / 1_000,
  hrtime: Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) }),
  nextTick,
  // Where a bundled lodash looks for them.
  binding: (name: string) =>
    name === "util" ? port("util").types : unmodelled(`process.binding("${name}")`),
  exit,
  emitWarning: (warning: unknown): void => console.dir(`Warning: ${(warning as Error).message ?? warning}`),
});
// Libraries tell Node from a browser by this.
Object.defineProperty(process, Symbol.toStringTag, { value: "process" });
defineLazy(process, "stdout", () => withGaps("process.stdout", outputStream(1)));
defineLazy(process, "stderr", () => withGaps("process.stdout", outputStream(2)));

let timeOrigin = 0;

export function describeProcess(urls: readonly string[]): void {
  timeOrigin = Date.now() - service.steadyMs;
  process.pid = FIRST_PID + ((mixText(0, service.name) >>> 0) % PIDS);
  Object.assign(process.env, { REDIS_URL: urls[0], HOSTNAME: service.name, TZ: "UTC" });
}

export const createPerformance = (): object =>
  withGaps("performance", { now: () => service.steadyMs, timeOrigin });

export const os = {
  EOL: "\n",
  hostname: () => service.name,
  platform: () => process.platform,
  arch: () => process.arch,
  type: () => "Linux",
  release: () => "6.0.0",
  endianness: () => "LE",
  tmpdir: () => "/tmp",
  homedir: () => "/",
  uptime: process.uptime,
  networkInterfaces: () => ({}),
};
