import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildFailure, type BuildOptions, build, type Plugin } from "esbuild";
import { ObstacleError } from "../../sim/real/obstacle";

const CHILD = import.meta.glob<string>("./child/*.ts", { query: "?raw", import: "default", eager: true });

const FOR_NODE = {
  bundle: true,
  platform: "node",
  format: "esm",
  target: `node${process.versions.node}`,
  logLevel: "silent",
} satisfies BuildOptions;

/** By Node's rule: the extension says, or else the nearest package.json. */
async function isEsModule(path: string): Promise<boolean> {
  if (/\.(mjs|cjs|json|node)$/.test(path)) return path.endsWith(".mjs");
  const folder = dirname(path);
  const manifest = await readFile(join(folder, "package.json"), "utf8").catch(() => undefined);
  return manifest === undefined
    ? folder !== path && isEsModule(folder)
    : JSON.parse(manifest).type === "module";
}

/** Leaves packages where they are installed, for Node itself to load. */
const installedPackages: Plugin = {
  name: "installed-packages",
  setup(bundler) {
    bundler.onResolve(
      { filter: /^[^./]/, namespace: "file" },
      async ({ path: name, pluginData, ...from }) => {
        if (pluginData === bundler) return undefined;
        const { kind, importer, resolveDir } = from;
        const { path } = await bundler.resolve(name, { kind, importer, resolveDir, pluginData: bundler });
        if (!path.includes("/node_modules/")) return undefined;
        if (!(await isEsModule(path))) return { path, namespace: "commonjs" };
        return { path: kind === "require-call" ? path : pathToFileURL(path).href, external: true };
      },
    );
    // Through a module of its own, a default import means what it does in the user's kind of file.
    bundler.onLoad({ filter: /./, namespace: "commonjs" }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
    bundler.onResolve({ filter: /./, namespace: "commonjs" }, ({ path }) => ({ path, external: true }));
  },
};

/** Returns the module that Node is to import: the file itself, unless it is TypeScript. */
export async function compileProgram(file: string, folder: string): Promise<URL> {
  const url = pathToFileURL(file);
  if (!/\.[cm]?tsx?$/.test(file)) return url;
  const outfile = join(folder, "program.mjs");
  const ownUrl = JSON.stringify(url.href);
  await build({
    ...FOR_NODE,
    entryPoints: [resolve(file)],
    outfile,
    // Node's own ways to find a package's entry, without those that only bundlers have.
    conditions: [],
    mainFields: ["main"],
    keepNames: true,
    define: { "import.meta.url": ownUrl },
    banner: { js: `const require = (await import("node:module")).createRequire(${ownUrl});` },
    plugins: [installedPackages],
  }).catch(({ errors, message }: BuildFailure) => {
    throw new ObstacleError({ code: "program-failed", detail: errors?.[0]?.text ?? message });
  });
  return pathToFileURL(outfile);
}

/** Returns the script that a service's process starts with. */
export async function compileChild(folder: string): Promise<string> {
  const outfile = join(folder, "service.mjs");
  await mkdir(join(folder, "child"));
  for (const [name, text] of Object.entries(CHILD)) await writeFile(join(folder, name), text);
  await build({ ...FOR_NODE, entryPoints: [join(folder, "child/main.ts")], outfile });
  return outfile;
}
