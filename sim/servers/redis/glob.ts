import { bytesOf } from "./text";

/** A star, a class that may lack its end, an escaped byte or a plain one. */
const TOKEN = /\*|\[(\^?)((?:\\.|[^\]]-.|[^\]])*)\]?|\\?(.)/gs;
const CLASS_ITEM = /\\(.)|(.)-(.)|(.)/gs;

type Test = (byte: string) => boolean;

function classTest(items: string, isNegated: boolean): Test {
  const ranges = Array.from(items.matchAll(CLASS_ITEM), ([, escaped, from, to, plain]) => {
    const single = escaped ?? plain;
    return [from ?? single, to ?? single].sort() as [string, string];
  });
  return (byte) => ranges.some(([low, high]) => low <= byte && byte <= high) !== isNegated;
}

/** The test of one byte, or null for a star. */
function testOf([token, caret, items, literal]: RegExpExecArray): Test | null {
  if (token === "*") return null;
  if (items !== undefined) return classTest(items, caret === "^");
  return (byte) => token === "?" || byte === literal;
}

/** Matches as KEYS and PSUBSCRIBE do, in time that is at most the product of the two lengths. */
export function matchesGlob(pattern: string, text: string): boolean {
  const tests = Array.from(bytesOf(pattern).matchAll(TOKEN), testOf);
  const bytes = bytesOf(text);
  // Redis's matcher gives up on an empty text before it looks for a star.
  if (bytes === "") return pattern === "";
  let next = 0;
  let star: { readonly next: number; at: number } | undefined;
  for (let at = 0; at < bytes.length; ) {
    const test = tests[next++];
    if (test === null) star = { next, at };
    else if (test?.(bytes[at] as string)) at++;
    else if (star === undefined) return false;
    else [next, at] = [star.next, ++star.at];
  }
  return tests.slice(next).every((test) => test === null);
}
