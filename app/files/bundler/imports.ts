import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { isAbsolute } from "node:path";
import type { OnResolveArgs, OnResolveResult, Plugin, PluginBuild } from "esbuild";
import { SHIPPED_VERSIONS } from "../../../sim/sandbox/versions";
import type { Disk } from "./disk";
import { packageFolderOf, releaseIn } from "./packages";

/** An import of a package, by the file that has it. */
export interface Import {
  readonly importer: string;
  readonly specifier: string;
}

/**
 * The sandbox provides Node's modules and the shipped packages through `require`, and a function's body can have no
 * `import`. So an import of one leads to a module of these kinds, which requires it.
 */
const ADAPTERS = {
  required: (specifier: string) => `module.exports = require(${specifier});`,
  // Some are ES modules and some CommonJS, and a default import must give what it does in Node.
  imported: (specifier: string) =>
    `import * as all from ${specifier}; export * from ${specifier}; export default all.default ?? all;`,
};

/** With this, an ES module has a `require` of its own, whose calls a bundler does not follow. */
const OWN_REQUIRE = /\b(?:const|let|var)\s+require\s*=\s*(?:\w+\.)?createRequire\([^()]*\)/;

/** Decides, for one build, what is built in and what is left to the sandbox. */
export class Imports {
  readonly shipped = new Set<string>();
  /** The import that first led into each package's folder. */
  private readonly entrances = new Map<string, Import>();

  constructor(private readonly disk: Disk) {}

  readonly plugin: Plugin = {
    name: "imports",
    setup: (build) => {
      build.onResolve({ filter: /^[^.]/ }, (args) => this.resolve(args, build));
      for (const [namespace, adapter] of Object.entries(ADAPTERS)) {
        build.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: adapter(JSON.stringify(path)) }));
      }
      build.onLoad({ filter: /\.[cm]?[jt]s$/, namespace: "file" }, async ({ path }) => {
        const text = readFileSync(path, "utf8");
        const placed = await this.disk.placed(path, text);
        const contents = placed.replace(OWN_REQUIRE, (found) => found.replace(/\S/g, " "));
        return contents === text ? undefined : { contents, loader: "default" };
      });
    },
  };

  /** The user's own import that led to this file of a package. */
  leadingTo(path: string): Import | undefined {
    const entrance = this.entrances.get(packageFolderOf(path) ?? "");
    return entrance && packageFolderOf(entrance.importer) ? this.leadingTo(entrance.importer) : entrance;
  }

  private async resolve(args: OnResolveArgs, build: PluginBuild): Promise<OnResolveResult | undefined> {
    const { path: specifier, importer, namespace, resolveDir, kind, pluginData } = args;
    if (pluginData === this || isAbsolute(specifier)) return undefined;
    if (namespace === "required") return { external: true };
    if (namespace === "imported" || isBuiltin(specifier)) return provided(specifier, kind, "required");

    const found = await build.resolve(specifier, { importer, namespace, resolveDir, kind, pluginData: this });
    const isMissing = found.errors.length > 0;
    const isInPackage = packageFolderOf(importer) !== undefined;
    const folder = isMissing ? undefined : packageFolderOf(found.path);
    const version = SHIPPED_VERSIONS.get(specifier);
    // A package that asks for a client only to see whether it is installed must hear the truth.
    const isAsShipped = isMissing ? !isInPackage : folder && releaseIn(folder) === `${specifier}@${version}`;
    if (version !== undefined && isAsShipped) {
      this.shipped.add(specifier);
      return provided(specifier, kind, "imported");
    }
    // As in Node, a package's `require` fails only if it is reached.
    if (isMissing) return isInPackage && kind !== "import-statement" ? { external: true } : undefined;
    if (folder && !this.entrances.has(folder)) this.entrances.set(folder, { importer, specifier });
    return undefined;
  }
}

const provided = (
  path: string,
  kind: OnResolveArgs["kind"],
  namespace: keyof typeof ADAPTERS,
): OnResolveResult => (kind === "require-call" ? { external: true } : { path, namespace });
