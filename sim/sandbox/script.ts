// QuickJS has no hook at an `await`, so each is given one in the text: `await x` becomes `await $await(x)`.
// It also notes a function's line only at a call, so a loop that makes none is given one, for when it is stopped.

import { type AnyNode, parse, type WhileStatement } from "acorn";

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

const LOOPS = new Set(["ForStatement", "WhileStatement", "DoWhileStatement"]);

/** True if there is a call in the node. */
function findHooks(node: AnyNode, found: Insertion[], marksLoops: boolean): boolean {
  const wrap = (hook: string, { start, end }: AnyNode): void => {
    // The second pair is for `await (a, b)`, whose own brackets are no part of the node.
    found.push({ at: start, text: ` ${hook}((` }, { at: end, text: "))" });
  };
  if (node.type === "AwaitExpression") wrap("$await", node.argument);
  else if (node.type === "ForOfStatement" && node.await) wrap("$awaitEach", node.right);
  else if (node.type === "ImportExpression") found.push({ at: node.start, text: "$" });

  let hasCall = node.type === "CallExpression";
  for (const field of Object.values(node)) {
    if (Array.isArray(field)) {
      for (const child of field) if (child?.type && findHooks(child, found, marksLoops)) hasCall = true;
    } else if (field?.type && findHooks(field, found, marksLoops)) hasCall = true;
  }
  if (marksLoops && !hasCall && LOOPS.has(node.type))
    found.unshift({ at: (node as WhileStatement).body.start, text: " if ($turn()); else " });
  return hasCall;
}

/** Throws acorn's SyntaxError, whose `loc` is in the script. */
export function scriptOf(body: string, kind: "program" | "package"): Script {
  const opening = kind === "program" ? "async function" : "function";
  const plain = `(${opening} (require, module, exports, $await, $awaitEach, $import, $turn) {\n${body}\n})`;
  const found: Insertion[] = [];
  findHooks(parse(plain, { ecmaVersion: "latest" }), found, kind === "program");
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
