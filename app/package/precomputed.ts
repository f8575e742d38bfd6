import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Plugin } from "vite";
import { getOrAdd } from "../../sim/collections.ts";

interface Result {
  readonly code: string;
  readonly dependencies: readonly string[];
}

/** Each module gets a thread, because each loads the engine anew, and the engine can adapt a Lua VM only once. */
async function precompute(id: string): Promise<Result> {
  const [result] = await once(
    new Worker(new URL("./precompute.mjs", import.meta.url), { workerData: id }),
    "message",
  );
  return result;
}

/**
 * Runs each `*.static.ts` module while the page is built, and ships only the values of its exports.
 * What it took to compute them, such as the schema's library, then stays out of the bundle.
 * One instance serves the page and all its workers, so that each module runs once.
 */
export function precomputed(): Plugin {
  const results = new Map<string, Promise<Result>>();
  return {
    name: "precomputed",
    applyToEnvironment: ({ config }) => config.consumer === "client",
    watchChange: () => results.clear(),
    load: {
      filter: { id: /\.static\.ts$/ },
      async handler(id) {
        const { code, dependencies } = await getOrAdd(results, id, () => precompute(id));
        for (const file of dependencies) this.addWatchFile(file);
        return code;
      },
    },
  };
}
