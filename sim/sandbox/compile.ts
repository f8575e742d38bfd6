import { transform } from "sucrase";
import { DEFAULT_NAME, type Executable, specifiersIn } from "./executable";
import { programStop } from "./stop";

const ES_MODULE = /^\s*(import\b(?!\s*\()|export\b)/m;
const STRICT = '"use strict";';

/** As in Node, the default import of a CommonJS package that has none of its own is the package. */
const IMPORT = `(name) => {
  const found = require(name);
  return found?.__esModule && !("default" in found) ? { ...found, __esModule: true, default: found } : found;
}`;

/** The fields of `import.meta`, which give away nothing of the machine. */
export const importMetaOf = (name: string): Record<string, string> => ({
  url: `file:///${name}`,
  filename: `/${name}`,
  dirname: `/${name}`.replace(/\/[^/]*$/, "") || "/",
});

function transformed(text: string, name: string): ReturnType<typeof transform> {
  try {
    return transform(text, {
      transforms: ["typescript", "imports"],
      disableESTransforms: true,
      keepUnusedImports: /\.[cm]?js$/.test(name),
      filePath: name,
      sourceMapOptions: { compiledFilename: name },
    });
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    const complaint = message.replace(`Error transforming ${name}: `, "").replace(/ \(\d+:\d+\)$/, "");
    throw programStop({ why: "syntax", complaint }, { file: name, line: loc?.line ?? 1 });
  }
}

/** Compiles one module of JavaScript or TypeScript, ES or CommonJS. Throws a `ProgramStop` if it cannot be parsed. */
export function compileSource(text: string, name = DEFAULT_NAME): Executable {
  // The compiler and its map know only the one line ending, and a function's body can have no `#!`.
  const plain = text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^#!/, "//");
  const { code, sourceMap } = transformed(plain, name);
  // Each replacement keeps the columns where they were.
  const body = (ES_MODULE.test(plain) ? code : code.replace(STRICT, " ".repeat(STRICT.length))).replace(
    /(?<!["'`.\w])import\.meta\b/g,
    "import$$meta",
  );
  const opening = `const import$meta = ${JSON.stringify(importMetaOf(name))}; await (async (require) => {`;
  return {
    code: `${opening}\n${body}\n})(${IMPORT});`,
    map: JSON.stringify({ ...sourceMap, mappings: `;${sourceMap?.mappings}` }),
    files: [{ name, text }],
    shipped: specifiersIn(code),
  };
}
