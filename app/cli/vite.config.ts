import { defineConfig, mergeConfig } from "vite";
import { FOR_NODE } from "../package/for-node.ts";
import { awaitWords } from "../web/build/await-words.ts";

/** Bundles the command line with all its libraries, so that the package has no dependencies. */
export default mergeConfig(
  FOR_NODE,
  defineConfig({
    plugins: [awaitWords()],
    build: {
      outDir: "dist/cli",
      rolldownOptions: {
        input: { lockstep: "app/cli/main.ts", worker: "app/cli/analyse/worker.ts" },
      },
    },
  }),
);
