import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

const NOTICES_FILE = "third-party-notices.txt";
const PACKAGE_FOLDER = /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/;
const NOTICE = /^(licen[cs]e|copying|notice)/i;

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license, author } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder)
    .filter((file) => NOTICE.test(file))
    .map(read);
  // A few packages name their licence and ship no text of it.
  const credit = texts.length > 0 ? texts : [`By ${author?.name ?? author ?? `the authors of ${name}`}.`];
  return [`${name} ${version} (${license})`, ...credit].join("\n\n");
}

/**
 * Writes the licences of the libraries in a build. Vite's own list leaves out workers, so they are given
 * `collect`. `builtApart` are the folders of libraries that reach the output through a build of their own.
 */
export function notices(builtApart: readonly string[] = []): { collect: Plugin; write: Plugin } {
  const folders = new Set(builtApart);
  const collect = {
    name: "collect-notices",
    renderChunk(_code, { moduleIds }) {
      // A module that a plugin bundled by itself lists what went into it.
      for (const file of moduleIds.flatMap((id) => this.getModuleInfo(id)?.meta.bundledFiles ?? id)) {
        const [folder] = PACKAGE_FOLDER.exec(file.replaceAll("\\", "/")) ?? [];
        if (folder) folders.add(folder);
      }
    },
  } satisfies Plugin;
  const write: Plugin = {
    ...collect,
    name: "write-notices",
    generateBundle() {
      const parts = [
        "The files in this folder include these libraries.",
        ...[...folders].map(noticeOf).sort(),
      ];
      this.emitFile({
        type: "asset",
        fileName: NOTICES_FILE,
        source: `${parts.join(`\n\n${"-".repeat(80)}\n\n`)}\n`,
      });
    },
  };
  return { collect, write };
}
