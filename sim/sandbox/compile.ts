import { transform } from "sucrase";
import { DEFAULT_NAME, type Executable, specifiersIn } from "./executable";
import { programStop } from "./stop";

const ES_MODULE = /^\s*(import\b(?!\s*\()|export\b)/m;
const STRICT = '"use strict";';
/** Those of an arrow function that is not async, at the end of a text. */
const PARAMETERS = /(?=[<(])(?<!(async|[^=]>)\s*)(<[^<>()]*>)?\(([^()]|\([^()]*\))*\)\s*$/;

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

type Complaint = Error & { readonly pos?: number; readonly loc?: { readonly line: number } };

const lineOf = ({ loc }: Complaint): number => loc?.line ?? 1;

function attempt(text: string, name: string): ReturnType<typeof transform> | Complaint {
  try {
    return transform(text, {
      transforms: ["typescript", "imports"],
      disableESTransforms: true,
      keepUnusedImports: /\.[cm]?js$/.test(name),
      filePath: name,
      sourceMapOptions: { compiledFilename: name },
    });
  } catch (error) {
    return error as Complaint;
  }
}

/**
 * After a mistake inside an arrow function, the compiler reads its parameters again as an expression, and complains
 * of those. It never does so for an async one. So the function is made async, which leaves each line where it was.
 */
function innermost(complaint: Complaint, text: string, name: string): Complaint {
  const { pos = 0 } = complaint;
  const start = /^(=>|:)/.test(text.slice(pos)) ? text.slice(0, pos).search(PARAMETERS) : -1;
  if (start < 0) return complaint;
  const changed = `${text.slice(0, start)} async ${text.slice(start)}`;
  const next = attempt(changed, name);
  if (!(next instanceof Error)) return complaint;
  const inner = innermost(next, changed, name);
  return lineOf(inner) < lineOf(complaint) ? complaint : inner;
}

function transformed(text: string, name: string): ReturnType<typeof transform> {
  const result = attempt(text, name);
  if (!(result instanceof Error)) return result;
  const found = innermost(result, text, name);
  const complaint = found.message.replace(`Error transforming ${name}: `, "").replace(/ \(\d+:\d+\)$/, "");
  throw programStop({ why: "syntax", complaint }, { file: name, line: lineOf(found) });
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
