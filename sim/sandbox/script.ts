// QuickJS has no hook at an `await`, so each is given one in the text: `await x` becomes `await $await(x)`.

import { type AnyNode, parse } from "acorn";

/** The body of a function of `require`, `module` and `exports`, made into a script whose value is that function. */
export interface Script {
  readonly code: string;
  /** By line of `code`, from 1: where text was put into the line as it was, and how much, from left to right. */
  readonly insertions: ReadonlyMap<number, readonly { readonly column: number; readonly length: number }[]>;
}

/** The lines of a script before its body. */
export const OPENING_LINES = 1;

interface Insertion {
  readonly at: number;
  readonly text: string;
}

function findHooks(node: AnyNode, found: Insertion[]): void {
  const wrap = (hook: string, { start, end }: AnyNode): void => {
    // The second pair is for `await (a, b)`, whose own brackets are no part of the node.
    found.push({ at: start, text: ` ${hook}((` }, { at: end, text: "))" });
  };
  if (node.type === "AwaitExpression") wrap("$await", node.argument);
  else if (node.type === "ForOfStatement" && node.await) wrap("$awaitEach", node.right);
  else if (node.type === "ImportExpression") found.push({ at: node.start, text: "$" });
  for (const field of Object.values(node)) {
    if (Array.isArray(field)) {
      for (const child of field) if (child?.type) findHooks(child, found);
    } else if (field?.type) findHooks(field, found);
  }
}

/** Throws acorn's SyntaxError, whose `loc` is in the script. */
export function scriptOf(body: string, kind: "function" | "async function"): Script {
  const plain = `(${kind} (require, module, exports, $await, $awaitEach, $import) {\n${body}\n})`;
  const found: Insertion[] = [];
  findHooks(parse(plain, { ecmaVersion: "latest" }), found);
  found.sort((a, b) => a.at - b.at);

  const insertions = new Map<number, { column: number; length: number }[]>();
  let [code, copied, line, lineStart, lineEnd] = ["", 0, 0, 0, -1];
  for (const { at, text } of found) {
    while (lineEnd < at) {
      line++;
      lineStart = lineEnd + 1;
      lineEnd = plain.indexOf("\n", lineStart);
    }
    const inLine = insertions.get(line) ?? [];
    inLine.push({ column: at - lineStart, length: text.length });
    insertions.set(line, inLine);
    code += plain.slice(copied, at) + text;
    copied = at;
  }
  return { code: code + plain.slice(copied), insertions };
}
