// Builds dist/, installing the packages first if need be. Run it through npm.
import "./packages.mjs";
import { run, say } from "./process.mjs";

const PARTS = [
  { config: "vite.config.ts", en: "Building the page…", zh: "正在构建网页…" },
  { config: "app/cli/vite.config.ts", en: "Building the command line…", zh: "正在构建命令行…" },
  { config: "app/api/vite.config.ts", en: "Building the API…", zh: "正在构建 API…" },
];

for (const { config, ...words } of PARTS) {
  say(words);
  const args = ["node_modules/vite/bin/vite.js", "build", "--logLevel", "warn", "--config", config];
  if (!run(process.execPath, args)) process.exit(1);
}
