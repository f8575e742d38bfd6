import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { build, normalizePath, type Plugin } from "vite";
import type { PrecacheEntry } from "workbox-precaching";
import { BUILD_CHECKS } from "../../setup/build-checks.mjs";
import { HASHED_FOLDER, PROGRAM_PREFIX, WORKER_FILE } from "../offline/names.ts";

const WORKER_SOURCE = join(import.meta.dirname, "../offline/worker/service-worker.ts");

function entryOf(site: string, file: string): PrecacheEntry {
  const url = normalizePath(relative(site, file));
  const hash = createHash("sha256").update(readFileSync(file)).digest("base64");
  // A hashed file is never fetched again, so a host's "not found" page must not be kept in its place.
  // The others go unchecked, since some hosts add to HTML.
  return url.startsWith(HASHED_FOLDER)
    ? { url, revision: null, integrity: `sha256-${hash}` }
    : { url, revision: hash };
}

/** Writes the service worker of the built site in the folder `site`, with a list of all its files. */
export async function writeServiceWorker(site: string): Promise<void> {
  const manifest = readdirSync(site, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== WORKER_FILE)
    .map(({ parentPath, name }) => entryOf(site, join(parentPath, name)));
  const isForPrograms = ({ url }: PrecacheEntry): boolean => url.startsWith(PROGRAM_PREFIX);
  await build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    define: {
      "self.__WB_MANIFEST": JSON.stringify(manifest.filter((entry) => !isForPrograms(entry))),
      PROGRAM_FILES: JSON.stringify(manifest.filter(isForPrograms)),
      "process.env.NODE_ENV": '"production"',
    },
    build: {
      outDir: site,
      emptyOutDir: false,
      rolldownOptions: {
        input: WORKER_SOURCE,
        checks: BUILD_CHECKS,
        output: { format: "iife", entryFileNames: WORKER_FILE },
      },
    },
  });
}

export function offlineCopy(): Plugin {
  return {
    name: "offline-copy",
    apply: "build",
    writeBundle: {
      order: "post",
      sequential: true,
      handler: ({ dir = "" }) => writeServiceWorker(resolve(dir)),
    },
  };
}
