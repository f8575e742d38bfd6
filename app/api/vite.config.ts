import { builtinModules } from "node:module";
import { defineConfig, mergeConfig } from "vite";
import { declarations } from "../package/declarations.ts";
import { FOR_NODE } from "../package/for-node.ts";

const ENTRIES = { index: "app/api/index.ts", playwright: "app/api/playwright/index.ts" };

/** Bundles `lockstep` and `lockstep/playwright`. The first needs nothing of Node until it is given a path. */
export default mergeConfig(
  FOR_NODE,
  defineConfig({
    plugins: [declarations(ENTRIES)],
    ssr: { target: "webworker" },
    build: {
      outDir: "dist/api",
      rolldownOptions: { input: ENTRIES, external: [/^node:/, ...builtinModules] },
    },
  }),
);
