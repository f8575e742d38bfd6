import { readdirSync, readFileSync } from "node:fs";
import { builtinModules, createRequire } from "node:module";
import { basename, join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import type { Plugin } from "vite";
import { getOrAdd } from "../../sim/collections.ts";
import { scriptOf } from "../../sim/sandbox/script.ts";
import { SHIPPED_VERSIONS } from "../../sim/sandbox/versions.ts";

const PREFIX = "virtual:sandbox/";
const SHIPPED_PACKAGES = [...SHIPPED_VERSIONS.keys()];
const RUNTIME = "runtime";
const ROOT = join(import.meta.dirname, "../..");
const NODE = join(ROOT, "sim/sandbox/node");
const { resolve } = createRequire(import.meta.url);

interface Asset {
  readonly code: string;
  /** The files that went into it. */
  readonly inputs: readonly string[];
}

/** Names are not shortened, since packages name their errors after their classes. */
async function bundle(entry: string, options: BuildOptions): Promise<Asset & { imports: string[] }> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    absWorkingDir: ROOT,
    bundle: true,
    format: "cjs",
    minifySyntax: true,
    minifyWhitespace: true,
    legalComments: "none",
    logLevel: "error",
    ...options,
    metafile: true,
    write: false,
  });
  return {
    code: outputFiles.map(({ text }) => text).join(""),
    inputs: Object.keys(metafile.inputs).map((file) => join(ROOT, file)),
    imports: Object.values(metafile.outputs).flatMap(({ imports }) => imports.map(({ path }) => path)),
  };
}

/** Leaves these imports to the `require` of the sandbox. A port itself is reached with a slash, as in `util/`. */
const leaving = (names: readonly string[]): NonNullable<BuildOptions["plugins"]> => [
  {
    name: "leave-to-sandbox",
    setup: (plugin) =>
      plugin.onResolve({ filter: new RegExp(`^(node:.*|${names.join("|")})$`) }, () => ({ external: true })),
  },
];

async function packageAsset(name: string): Promise<Asset> {
  const others = SHIPPED_PACKAGES.filter((other) => other !== name);
  const { code, inputs, imports } = await bundle(resolve(name), {
    platform: "node",
    // The last two are optional, and would be taken in only if some tool had installed them.
    plugins: leaving([...others, "supports-color", "@opentelemetry/api"]),
  });
  const script = JSON.stringify(scriptOf(code, "package").code);
  const needs = JSON.stringify(others.filter((other) => imports.includes(other)));
  return { code: `export const code = ${script}, needs = ${needs};`, inputs };
}

async function portScript(file: string): Promise<[string, Asset]> {
  const { code, inputs } = await bundle(join(NODE, "ports", file), {
    platform: "browser",
    define: { "process.env.NODE_DEBUG": "false" },
    alias: { "abort-controller": join(NODE, "global-object.cjs") },
    plugins: leaving([...builtinModules, "process/"]),
  });
  return [`port:${basename(file, ".cjs")}`, { code: scriptOf(code, "package").code, inputs }];
}

async function mainScript(): Promise<[string, Asset]> {
  const { code, inputs } = await bundle(join(NODE, "main.ts"), { format: "iife", globalName: "main" });
  return ["main", { code: `(function ($host) { "use strict"; ${code}; return main.guest; })`, inputs }];
}

async function runtimeAsset(): Promise<Asset> {
  const scripts = await Promise.all([mainScript(), ...readdirSync(join(NODE, "ports")).map(portScript)]);
  const wasm = resolve("quickjs-wasi/quickjs.wasm");
  const loaders = SHIPPED_PACKAGES.map(
    (name) => `"${name}": () => import("${PREFIX}package-${slugOf(name)}")`,
  );
  return {
    code: `export const wasm = "${readFileSync(wasm, "base64")}";
      export const scripts = ${JSON.stringify(Object.fromEntries(scripts.map(([name, { code }]) => [name, code])))};
      export const packages = { ${loaders.join(", ")} };`,
    inputs: [wasm, ...scripts.flatMap(([, { inputs }]) => inputs)],
  };
}

const slugOf = (name: string): string => name.replace("@", "").replace("/", "-");

function assetOf(name: string): Promise<Asset> {
  const shipped = SHIPPED_PACKAGES.find((each) => name === `package-${slugOf(each)}`);
  if (shipped === undefined && name !== RUNTIME) throw new Error(`The sandbox has no asset called ${name}.`);
  return shipped === undefined ? runtimeAsset() : packageAsset(shipped);
}

/**
 * Gives the modules of sim/sandbox/assets.d.ts: QuickJS, the Node inside it, and the shipped packages, as text.
 * One instance serves the page and all its workers, so that each is built once.
 */
export function sandboxAssets(): Plugin {
  const assets = new Map<string, Promise<Asset>>();
  return {
    name: "sandbox-assets",
    watchChange: () => assets.clear(),
    resolveId: { filter: { id: /^virtual:sandbox\// }, handler: (id) => `\0${id}` },
    load: {
      filter: { id: new RegExp(`^\0${PREFIX}`) },
      async handler(id) {
        const { code, inputs } = await getOrAdd(assets, id.slice(PREFIX.length + 1), assetOf);
        for (const file of inputs) if (file.startsWith(NODE)) this.addWatchFile(file);
        return { code, map: { mappings: "" }, meta: { bundledFiles: inputs } };
      },
    },
  };
}
