import fc from "fast-check";
import { expect, test } from "vitest";
import { folded } from "./fold";

const lines = (count) => Array.from({ length: count }, (_, at) => at);

test("keeps a line's neighbours and short gaps, and folds long ones", () => {
  expect(folded(lines(12), (line) => line === 3 || line === 7)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, null]);
});

test("never loses a wanted line, changes the order or folds twice in a row", () => {
  const property = fc.property(fc.array(fc.boolean()), (wanted) => {
    const shown = folded(lines(wanted.length), (line) => wanted[line]);
    expect(shown.filter((line) => wanted[line])).toEqual(lines(wanted.length).filter((line) => wanted[line]));
    expect(shown.some((line, at) => line === null && shown[at + 1] === null)).toBe(false);
  });
  fc.assert(property, { seed: 1 });
});
