import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

function filesIn(folder: string) {
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.jsonc?$/i.test(name))
    .sort()
    .map((name) => ({
      id: basename(name, ".json"),
      name: `${folder}/${name}`,
      path: join(ROOT, folder, name),
    }));
}

export const LIBRARY = filesIn("public/scenarios");
/** For tests that open each many times, since a program is slow to load. */
export const OF_PRESETS = LIBRARY.filter(({ path }) => !JSON.parse(readFileSync(path, "utf8")).program);
export const REGRESSIONS = filesIn("e2e/scenarios");
