// Runs one `*.static.ts` module for precomputed.ts. Node starts this file itself, so it is not TypeScript.
import { fileURLToPath } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { uneval } from "devalue";
import { runnerImport } from "vite";

/** A module that runs a program needs the sandbox, whose plugin is TypeScript too. */
const sandbox = await runnerImport(fileURLToPath(new URL("sandbox-assets.ts", import.meta.url)));
const { module, dependencies } = await runnerImport(workerData, {
  plugins: [sandbox.module.sandboxAssets()],
});
const code = Object.entries(module)
  .map(([name, value]) => `export const ${name} = ${uneval(value)};`)
  .join("\n");
parentPort?.postMessage({ code, dependencies });
