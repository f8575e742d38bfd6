import { language } from "./i18n";
import { type Part, textOf } from "./part";

/** Where a Chinese sentence has a space beside a slot, in case a Latin word or a number fills it. */
export const GAP = Symbol("gap");

export type Piece = Part | typeof GAP;

const IDEOGRAPH = /\p{Script=Han}/u;
const WIDE_PUNCTUATION = /[、。“”（），：；！？]/;

/** The catalogue's own text between two slots, with a gap for a space at either end. */
export const withGaps = (text: string): Piece[] =>
  text.split(/(^ | $)/).map((piece) => (piece === " " ? GAP : piece));

function needsSpace(before: Part, after: Part): boolean {
  const sides = [textOf(before).slice(-1), textOf(after).slice(0, 1)];
  return !sides.some((side) => WIDE_PUNCTUATION.test(side)) && !sides.every((side) => IDEOGRAPH.test(side));
}

/** "A 拿到锁", but "小明拿到锁". What fills a slot is never changed. */
export function settleGaps(pieces: readonly Piece[]): Part[] {
  const parts: Part[] = [];
  let isAtGap = false;
  for (const piece of pieces) {
    if (piece === GAP) isAtGap = true;
    else if (piece !== "") {
      const last = parts.at(-1);
      if (isAtGap && last !== undefined && needsSpace(last, piece)) parts.push(" ");
      parts.push(piece);
      isAtGap = false;
    }
  }
  return parts;
}

/** What follows a sentence or a lead-in on the same line. Full-width punctuation brings its own space. */
export const sentenceGap = (): string => (language() === "zh" ? "" : " ");
