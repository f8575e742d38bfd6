import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT } from "./files";

/** Runs the built command as a server for as long as `visit` takes, and gives that the address which it prints. */
export async function served(
  words: string[],
  env: NodeJS.ProcessEnv,
  visit: (address: string, program: ChildProcess) => Promise<void>,
) {
  const program = spawn(
    process.execPath,
    [join(ROOT, "dist/cli/lockstep.js"), ...words, "--port", "0", "--no-open"],
    {
      env: { ...process.env, LOCKSTEP_LANG: "en", LOCKSTEP_REDIS_URL: "", ...env },
    },
  );
  const ended = once(program, "exit");
  try {
    for await (const line of createInterface(program.stdout)) {
      const [address] = line.match(/http:\S+/) ?? [];
      if (address) return await visit(address, program);
    }
    throw new Error("The command ended without serving.");
  } finally {
    program.kill();
    await ended;
  }
}
