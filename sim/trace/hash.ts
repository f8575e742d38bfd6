import { getOrAdd } from "../collections";
import { mix, mixInteger, mixText } from "../mix";
import type { Trace } from "./events";

const hashText = (text: string): number => mixText(0, text);

/**
 * A 64-bit fingerprint of everything in a trace. It folds values directly: serialising millions of
 * events, many of them carrying a script's text, would take longer than the run.
 */
export function traceHash(trace: Trace): string {
  const textHashes = new Map<string, number>();
  // Typed, because a browser would box each 32-bit number that a closure shares.
  const halves = Int32Array.of(1, 2);
  // The text last seen at each place in a list. A crowd that shares a token makes long lists that differ only at the end.
  const lastTexts: string[] = [];
  const lastHashes: number[] = [];

  function add(word: number): void {
    const high = mix(halves[0] as number, word);
    halves[0] = high;
    halves[1] = mix(halves[1] as number, high);
  }

  const hashOf = (text: string): number => getOrAdd(textHashes, text, hashText);

  function foldList(items: readonly unknown[]): void {
    add(items.length);
    for (let at = 0; at < items.length; at++) {
      const item = items[at];
      if (typeof item !== "string") fold(item);
      else {
        if (item !== lastTexts[at]) lastHashes[at] = hashOf(item);
        lastTexts[at] = item;
        add(lastHashes[at] as number);
      }
    }
  }

  function fold(value: unknown): void {
    if (typeof value === "number") add(mixInteger(0, value));
    else if (typeof value !== "object" || value === null) add(hashOf(String(value)));
    else if (Array.isArray(value)) foldList(value);
    else for (const field in value) fold((value as Record<string, unknown>)[field]);
  }

  fold(trace.cast);
  for (const event of trace) fold(event);
  return Array.from(halves, (half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
