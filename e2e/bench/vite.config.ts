import { defineConfig } from "vite";
import { sandboxAssets } from "../../app/package/sandbox-assets.ts";
import { FENGARI_DEFINES } from "../../app/setup/fengari.mjs";

/** The benchmark measures bundled code, as the page and the command line run it. */
export default defineConfig({
  publicDir: false,
  plugins: [sandboxAssets()],
  define: FENGARI_DEFINES,
  ssr: { noExternal: ["fengari", "xstate"] },
  build: {
    ssr: true,
    rolldownOptions: {
      input: ["main", "cold-run", "peak-memory", "proxy-process"].map((name) => `e2e/bench/${name}.ts`),
    },
    outDir: "node_modules/.cache/bench",
    target: "node20",
  },
});
