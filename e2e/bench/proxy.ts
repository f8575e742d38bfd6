import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { median, quantile } from "d3-array";
import { WebSocket } from "ws";
import { LOOPBACK } from "../../app/proxy/address";
import { connect } from "../../app/proxy/connect";
import { freePort, ServerFolder } from "../../app/proxy/server-folder";
import { findRedis } from "../../app/proxy/servers";
import { dialProxy } from "../../app/proxy/socket-line";
import { evalCommand } from "../../sim/clients/scripts";
import { nameOf, type Plan, type ProxyLine } from "../../sim/real/protocol";
import type { Command } from "../../sim/trace/protocol";
import { printTable } from "./table";

const WARM_UP = 2000;
const SAMPLES = 5000;
const STARTS = 9;

const COMMANDS: [name: string, lockType: Plan["lockType"], command: Command][] = [
  ["SET NX PX", "string", ["SET", "lock", "A", "NX", "PX", "60000"]],
  ["Renewal script", "string", evalCommand("renew", ["lock"], ["A", "60000"])],
  ["Redisson's release", "hash", evalCommand("reentrant-release", ["lock"], ["A", "60000", "lock:channel"])],
];

const planOf = (lockType: Plan["lockType"], ...names: string[]): Plan => ({
  lockType,
  servers: names.map((name) => ({ name, persistence: "none" })),
});

async function elapsedMs(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

/** The two take turns, so that a busy moment on the machine favours neither. */
async function compare(direct: () => Promise<unknown>, proxied: () => Promise<unknown>): Promise<string[]> {
  const pairs: [number, number][] = [];
  while (pairs.length < WARM_UP + SAMPLES) pairs.push([await elapsedMs(direct), await elapsedMs(proxied)]);
  const kept = pairs.slice(WARM_UP);
  const addedMs = kept.map(([directMs, proxiedMs]) => proxiedMs - directMs);
  const figures = [
    median(kept, ([ms]) => ms),
    median(kept, ([, ms]) => ms),
    median(addedMs),
    quantile(addedMs, 0.99),
  ];
  return figures.map((ms = 0) => ms.toFixed(2));
}

async function timeStart(dial: () => Promise<ProxyLine>, names: string[]): Promise<string> {
  const timesMs: number[] = [];
  while (timesMs.length < STARTS) {
    const line = await dial();
    timesMs.push(
      await elapsedMs(async () => {
        await line.ask({ op: "open", ...planOf("string", ...names) });
        for (const server of names.filter((name) => name.startsWith("m1r"))) {
          await line.ask({ op: "sync", server, master: "m1" });
        }
      }),
    );
    await line.ask({ op: "close" });
  }
  return (median(timesMs) ?? 0).toFixed(0);
}

export async function benchProxy(): Promise<void> {
  const serverFolder = new ServerFolder();
  const port = await freePort();
  const settings = ["--bind", LOOPBACK, "--port", String(port), "--save", "", "--dir", serverFolder.folder];
  await serverFolder.launch(findRedis(), settings, "Ready to accept connections");
  const redis = await connect({ host: LOOPBACK, port });

  const proxy = fork(join(import.meta.dirname, "proxy-process.js"));
  const origin = `http://${LOOPBACK}:${(await once(proxy, "message"))[0]}`;
  const dial = async (): Promise<ProxyLine> =>
    (await dialProxy(origin, (url, secret) => new WebSocket(url, secret, { origin }) as never)) as ProxyLine;

  const rows: string[][] = [];
  let server = "";
  for (const [label, lockType, command] of COMMANDS) {
    const line = await dial();
    server = nameOf((await line.ask({ op: "open", ...planOf(lockType, "m1") })).software);
    const [name = "", ...args] = command;
    const figures = await compare(
      () => redis.call(name, args),
      () => line.ask({ op: "command", server: "m1", command }),
    );
    rows.push([label, ...figures]);
    await Promise.all([line.ask({ op: "close" }), redis.del("lock")]);
  }
  printTable(
    `Milliseconds for one command on ${server} (goal: under 1 added)`,
    ["Command", "ioredis", "Through the proxy", "Added, median", "Added, 99th percentile"],
    rows,
  );
  printTable(
    "Milliseconds until a run's servers are ready (goal: under 1,000)",
    ["Servers, with the store", "Median"],
    [
      ["One master", await timeStart(dial, ["m1", "store"])],
      ["A master and two replicas", await timeStart(dial, ["m1", "m1r1", "m1r2", "store"])],
      ["Five masters", await timeStart(dial, ["m1", "m2", "m3", "m4", "m5", "store"])],
    ],
  );

  proxy.disconnect();
  redis.disconnect();
  await serverFolder.close();
}
