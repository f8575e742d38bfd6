import { defineConfig, mergeConfig } from "vite";
import { FOR_NODE } from "../package/for-node.ts";

/** Bundles the command line with its libraries, so that the package depends on esbuild alone. */
export default mergeConfig(
  FOR_NODE,
  defineConfig({
    build: {
      outDir: "dist/cli",
      rolldownOptions: {
        input: { lockstep: "app/cli/main.ts", worker: "app/cli/analyse/worker.ts" },
      },
    },
  }),
);
