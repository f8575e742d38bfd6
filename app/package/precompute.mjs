// Runs one `*.static.ts` module for precomputed.ts. Node starts this file itself, so it is not TypeScript.
import { parentPort, workerData } from "node:worker_threads";
import { uneval } from "devalue";
import { runnerImport } from "vite";

const { module, dependencies } = await runnerImport(workerData);
const code = Object.entries(module)
  .map(([name, value]) => `export const ${name} = ${uneval(value)};`)
  .join("\n");
parentPort?.postMessage({ code, dependencies });
