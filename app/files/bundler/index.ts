import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { type BuildFailure, type BuildOptions, build, type Metafile } from "esbuild";
import { compileSource } from "../../../sim/sandbox/compile";
import { isProgramStop } from "../../../sim/sandbox/stop";
import type { Bundle, Program } from "../../../sim/scenario/schema";
import { Disk } from "./disk";
import { stopFor } from "./failure";
import { Imports } from "./imports";
import { mapTo, putOnDisk, requireWithout, withoutWaysToPackages } from "./output";
import { nameOf, packageFolderOf, projectFolderOf, releaseIn } from "./packages";

const AS_NODE_DOES = {
  bundle: true,
  platform: "node",
  // The only format that allows a top-level await.
  format: "esm",
  // Decorators and `using` are newer, and so are compiled away.
  target: "es2022",
  supported: { "dynamic-import": false, hashbang: false },
  // Without a list, the bundler adds "module", which Node does not know.
  conditions: [],
  // Errors are often told apart by their class's name.
  keepNames: true,
  charset: "utf8",
  sourcemap: "external",
  sourcesContent: false,
  metafile: true,
  write: false,
  logLevel: "silent",
} as const satisfies BuildOptions;

/** What the page's compiler would get wrong, or leave for the sandbox to refuse. A false match only costs a bundle. */
const BEYOND_SOURCE =
  /^[^"'`/*\n]*@\w|\b(?:namespace|module)\s+[\w.]+\s*\{|\b(?:using|accessor)\s+#?\w+\s*[=:;]|\b(?:createRequire|__dirname|__filename)\b/m;

function compilesAlone({ name, text }: Bundle["files"][number]): boolean {
  if (BEYOND_SOURCE.test(text)) return false;
  try {
    compileSource(text, name);
    return true;
  } catch (error) {
    if (isProgramStop(error)) return false;
    throw error;
  }
}

async function runBundler(entry: string, folder: string, imports: Imports) {
  try {
    return await build({
      ...AS_NODE_DOES,
      absWorkingDir: folder,
      outfile: "program.out",
      stdin: {
        contents: `import * as program from ${JSON.stringify(entry)}; $module.exports = { default: program.default };`,
        resolveDir: folder,
      },
      plugins: [imports.plugin],
    });
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    throw first ? stopFor(first, folder, imports) : error;
  }
}

/** What is required, and neither installed nor provided. */
const absentFrom = ({ outputs }: Metafile, shipped: ReadonlySet<string>): string[] =>
  Object.values(outputs)
    .flatMap(({ imports }) => imports.map(({ path }) => path))
    .filter((specifier) => !isBuiltin(specifier) && !shipped.has(specifier));

/**
 * The module at this real path with all that it imports, in a form that needs no disk. One plain file stays text,
 * which the page can edit. Rejects with a `ProgramStop`.
 */
export async function bundleProgram(entry: string): Promise<Program> {
  const folder = projectFolderOf(entry);
  const disk = new Disk(folder);
  const imports = new Imports(disk);
  const { outputFiles, metafile } = await runBundler(entry, folder, imports);
  const [map, code] = [".map", ".out"].map((end) => outputFiles.find(({ path }) => path.endsWith(end))?.text);

  const onDisk = Object.keys(metafile.inputs).filter((name) => !/^(<|required:|imported:)/.test(name));
  const names = [...new Set([nameOf(entry, folder), ...onDisk.filter((name) => !packageFolderOf(name))])];
  const files = names.map((name) => ({ name, text: readFileSync(join(folder, name), "utf8") }));
  const scripts = disk.ownScripts(files);
  const folders = new Set(onDisk.flatMap((name) => packageFolderOf(name) ?? []));
  const packages = [...new Set([...folders].map((each) => releaseIn(join(folder, each))))].sort();
  const absent = absentFrom(metafile, imports.shipped);

  const [first, ...others] = files as [Bundle["files"][number], ...Bundle["files"]];
  if (others.length + scripts.length + packages.length + absent.length === 0 && compilesAlone(first))
    return { name: first.name, source: first.text };

  // The bundler drops each module's own directive, so there is one for all.
  const isStrict = files.every(
    ({ name, text }) => metafile.inputs[name]?.format !== "cjs" || /["']use strict["']/.test(text),
  );
  const opening = `${isStrict ? '"use strict"; ' : ""}const $module = module; ${absent.length > 0 ? requireWithout(absent) : ""}${putOnDisk([...scripts, ...disk.packageFiles()])}`;
  return {
    bundle: {
      files: [...files, ...scripts],
      packages,
      shipped: [...imports.shipped].sort(),
      // On the first line, which is the bundler's own. The block lets the code declare `module` and `exports`.
      code: `${opening}{ ${withoutWaysToPackages(code as string, metafile.inputs)}}`,
      map: mapTo(names, map as string),
    },
  };
}
