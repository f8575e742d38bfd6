import { findNodeAtLocation, parseTree } from "jsonc-parser";
import type { Place } from "../../../sim/scenario/problem";
import { JSONC, placeAt } from "../../../sim/scenario/syntax";

/** Where one line of an edited script starts in a scenario's text, which has the script as one string. */
export function placeOfScriptLine(text: string, script: string, line = 1): Place | undefined {
  const tree = parseTree(text, [], JSONC);
  const node = tree && findNodeAtLocation(tree, ["scripts", script]);
  if (node === undefined) return undefined;
  const escapes = [...text.slice(node.offset, node.offset + node.length).matchAll(/\\./g)];
  const lineBreak = escapes.filter(([spelling]) => spelling === "\\n")[line - 2];
  return placeAt(text, node.offset + (lineBreak ? lineBreak.index + 2 : 1));
}
