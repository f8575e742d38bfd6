import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { runForReal } from "../../../sim/real/run";
import { findProgram } from "../../setup/find-program.mjs";
import { LOOPBACK } from "../address";
import { realClock } from "../clock";
import { connect } from "../connect";
import { endpointOf } from "../endpoint";
import { RedisProxy } from "../proxy";
import { freePort, ServerFolder } from "../server-folder";

export const REDIS = findProgram([process.env.LOCKSTEP_REDIS_SERVER || "redis-server"]);

export const plan = (...names) => ({
  op: "open",
  servers: names.map((name) => ({ name, persistence: "none" })),
  lockType: "string",
});

export const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 20 });

export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    // An orphan that has died stays in the process table until someone collects it.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** Settings under which a proxy's folders go to a place of their own, and each server notes its process id. */
export function watchServers() {
  const home = mkdtempSync(join(tmpdir(), "lockstep-test-"));
  const [folders, log, program] = ["folders", "pids", "redis"].map((name) => join(home, name));
  mkdirSync(folders);
  writeFileSync(log, "");
  writeFileSync(program, `#!/bin/sh\necho $$ "$1" >> "${log}"\nexec "${REDIS}" "$@"\n`, { mode: 0o755 });
  onTestFinished(() => rmSync(home, { recursive: true }));

  const started = () =>
    [...readFileSync(log, "utf8").matchAll(/^(\d+) (.*)$/gm)].map(([, pid, file]) => ({
      pid: Number(pid),
      file,
    }));
  const latest = (name) => started().findLast(({ file }) => file.endsWith(`/${name}/redis.conf`));
  return {
    env: { PATH: process.env.PATH, TMPDIR: folders, LOCKSTEP_REDIS_SERVER: program },
    count: () => started().length,
    pidOf: (name) => latest(name).pid,
    settingOf: (name, setting) => readFileSync(latest(name).file, "utf8").match(`(?:^|\n)${setting} (.*)`)[1],
    expectNothingLeft() {
      expect(started().length).toBeGreaterThan(0);
      expect(started().filter(({ pid }) => isAlive(pid))).toEqual([]);
      expect(readdirSync(folders)).toEqual([]);
    },
  };
}

export function setEnv(env) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** A proxy in this process, with its servers watched. */
export function watchedProxy() {
  const servers = watchServers();
  setEnv(servers.env);
  const proxy = new RedisProxy();
  onTestFinished(() => proxy.stop());
  return { proxy, servers };
}

/** Like the command line, it repeats a run for which the computer was too slow. */
export async function runOn(proxy, scenario, options = {}) {
  for (let triesLeft = 4; ; triesLeft--) {
    const result = await runForReal(scenario, { line: proxy.openSession(), clock: realClock, ...options });
    if (result.code !== "too-slow" || triesLeft === 0) return result;
  }
}

export const proxyTo = (url, onLeftovers) => new RedisProxy({ endpoint: endpointOf(url), onLeftovers });

/** A server that stands for the user's own. `argsFor` adds settings, given a second free port. */
export async function startUsersRedis(password, argsFor = () => [], program = REDIS) {
  const serverFolder = new ServerFolder();
  onTestFinished(() => serverFolder.close());
  const [port, sparePort] = await Promise.all([freePort(), freePort()]);
  const { folder } = serverFolder;
  // A Sentinel must have a file, and takes its settings from there.
  const file = join(folder, "redis.conf");
  writeFileSync(
    file,
    `bind ${LOOPBACK}\nport ${port}\ndir "${folder}"\nsave ""\nrequirepass "${password}"\n`,
  );
  const args = [file, ...argsFor(sparePort, folder)];
  const ready = args.includes("--sentinel") ? "Sentinel ID" : "Ready to accept connections";
  const child = await serverFolder.launch(program, args, ready);
  const url = `redis://:${encodeURIComponent(password)}@${LOOPBACK}:${port}`;
  const admin = await connect(endpointOf(url));
  onTestFinished(() => admin.disconnect());
  return { url, port, sparePort, admin, folder, child, kill: () => serverFolder.kill(child) };
}

/** Runs with something done before the first command that matches. It is told the run's prefix. */
export function runWith(proxy, chosen, matches, interruption) {
  const session = proxy.openSession();
  let prefix = "";
  let done = false;
  async function ask(request) {
    if (!done && request.op === "command" && matches(request.command)) {
      done = true;
      await interruption(prefix);
    }
    const answer = await session.ask(request);
    prefix = answer?.prefix ?? prefix;
    return answer;
  }
  const line = Object.create(session, { ask: { value: ask } });
  return runForReal(chosen, { line, clock: realClock });
}

export const isFromB = (command) => command.some((word) => word.startsWith("B-"));

/** A server that answers each connection with its name, hangs up, and counts it. */
export async function startListener(name = "decoy", address = { host: LOOPBACK, port: 0 }) {
  const server = createServer((socket) => {
    server.visits++;
    socket.on("error", () => {}).end(name);
  });
  server.visits = 0;
  await once(server.listen(address), "listening");
  onTestFinished(() => void server.close());
  return server;
}
