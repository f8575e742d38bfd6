// A module that knows where it is may read what lies beside it: its Lua, or its package's version. Those files go
// into the bundle, on a disk whose root is the project's folder.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { importMetaOf } from "../../../sim/sandbox/compile";
import type { Bundle } from "../../../sim/scenario/schema";
import { nameOf, packageFolderOf, releaseIn } from "./packages";

type File = Bundle["files"][number];

const KNOWS_ITS_PLACE = /\b(?:__dirname|__filename|import\.meta)\b/;
/** A project with no package.json is its entry's folder, which may be the user's home. */
const DEEPEST_FOLDER = 5;

function luaUnder(folder: string, depth = 0): string[] {
  if (depth > DEEPEST_FOLDER) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (/^(\.|node_modules$)/.test(entry.name)) return [];
    if (entry.isDirectory()) return luaUnder(path, depth + 1);
    return entry.isFile() && entry.name.endsWith(".lua") ? [path] : [];
  });
}

/** Older installers wrote where they had put a package into its manifest, in fields that start with `_`. */
const manifestAt = (path: string): string =>
  JSON.stringify(JSON.parse(readFileSync(path, "utf8").trimStart()), (key, value) =>
    key.startsWith("_") ? undefined : value,
  );

/** The sandbox's disk, for one build. */
export class Disk {
  private readonly packageFolders = new Set<string>();

  constructor(private readonly folder: string) {}

  /** The module's text with its own place written in, which the bundler would make the same for all modules. */
  async placed(path: string, text: string): Promise<string> {
    if (!KNOWS_ITS_PLACE.test(text)) return text;
    const home = packageFolderOf(path);
    if (home) this.packageFolders.add(home);
    const meta = importMetaOf(this.nameOf(path));
    const constants = { "import.meta": meta, __filename: meta.filename, __dirname: meta.dirname };
    const built = await build({
      entryPoints: [path],
      outfile: `${path}.out`,
      platform: "node",
      sourcemap: "inline",
      define: Object.fromEntries(
        Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
      ),
      write: false,
      logLevel: "silent",
    }).catch(() => undefined);
    // The bundler meets the same mistake in the text, and reports it.
    return built?.outputFiles[0]?.text ?? text;
  }

  /** Only those that the modules name, since a bundle is given away. */
  ownScripts(modules: readonly File[]): File[] {
    const isSaid = (word: string): boolean => modules.some(({ text }) => text.includes(word));
    if (!isSaid(".lua")) return [];
    return luaUnder(this.folder)
      .filter((path) => isSaid(basename(path, ".lua")))
      .map((path) => this.fileAt(path))
      .sort(byName);
  }

  packageFiles(): File[] {
    return [...this.packageFolders]
      .flatMap((home) => [
        ...readdirSync(home)
          .filter((name) => name === "package.json")
          .map((name) => this.fileAt(join(home, name), manifestAt)),
        ...luaUnder(home).map((path) => this.fileAt(path)),
      ])
      .sort(byName);
  }

  private fileAt(path: string, read = (at: string) => readFileSync(at, "utf8")): File {
    return { name: this.nameOf(path), text: read(path) };
  }

  /** A package's folder has its version too, since a program may hold two. */
  private nameOf(path: string): string {
    const home = packageFolderOf(path);
    return home ? `node_modules/${releaseIn(home)}/${nameOf(path, home)}` : nameOf(path, this.folder);
  }
}

const byName = (a: File, b: File): number => (a.name < b.name ? -1 : 1);
