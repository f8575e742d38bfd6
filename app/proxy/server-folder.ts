import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ObstacleError } from "../../sim/real/obstacle";
import { LOOPBACK } from "./address";

/** Keeps the last line that it is sent: the process groups to kill once its input ends. */
const JANITOR = `
  while read -r line; do groups=$line; done
  for group in $groups; do kill -s KILL -- "-$group"; done
  rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; }`;

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, LOOPBACK);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

const hasEnded = (child: ChildProcess): boolean => child.exitCode !== null || child.signalCode !== null;

/**
 * A temporary folder and the processes that work in it. A shell that waits on a pipe clears both away
 * when the pipe closes, so nothing is left even if this process is killed outright.
 */
export class ServerFolder {
  closed = false;
  readonly folder = mkdtempSync(join(tmpdir(), "lockstep-"));
  private readonly children = new Set<ChildProcess>();
  private readonly janitor = spawn("/bin/sh", ["-c", JANITOR, "lockstep-janitor", this.folder], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  private readonly swept = once(this.janitor, "exit");

  spawn(program: string, args: readonly string[], options: SpawnOptions): ChildProcess {
    if (this.closed) throw new ObstacleError({ code: "proxy-stopped" });
    // In a group of its own, it is out of the terminal's reach, and its forks die with it.
    const child = spawn(program, args, { ...options, detached: true });
    if (child.pid !== undefined) this.children.add(child);
    this.tellJanitor();
    return child.on("exit", () => {
      this.children.delete(child);
      this.tellJanitor();
    });
  }

  /** Resolves once the program has printed `readyText`. */
  launch(program: string, args: readonly string[], readyText: string): Promise<ChildProcess> {
    const child = this.spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
    return new Promise((resolve, reject) => {
      let log = "";
      const fail = (detail: string): void => reject(new ObstacleError({ code: "cannot-start", detail }));
      const hear = (text: Buffer): void => {
        log = log.slice(-4096) + text;
        if (log.includes(readyText)) resolve(child);
      };
      child.stdout?.on("data", hear);
      child.stderr?.on("data", hear);
      child.on("error", ({ message }) => fail(message));
      child.on("close", () => fail(log.trim().split("\n").slice(-2).join(" ") || program));
    });
  }

  async kill(child: ChildProcess): Promise<void> {
    if (hasEnded(child)) return;
    process.kill(-(child.pid as number), "SIGKILL");
    await once(child, "exit");
  }

  async close(): Promise<void> {
    this.closed = true;
    // A group that is already dying may be gone before the signal.
    await Promise.allSettled([...this.children].map((child) => this.kill(child)));
    this.janitor.stdin.end();
    await this.swept;
  }

  private tellJanitor(): void {
    const { stdin } = this.janitor;
    if (stdin.writable) stdin.write(`${[...this.children].map(({ pid }) => pid).join(" ")}\n`);
  }
}
