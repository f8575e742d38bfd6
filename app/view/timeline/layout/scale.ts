import { bisectRight } from "d3-array";

/**
 * Maps rising values onto others along straight pieces, and clamps at both ends.
 * d3-scale does the same, but brings its colours and number formats into the first screen.
 */
export function piecewise(from: readonly number[], to: readonly number[]): (value: number) => number {
  return (value) => {
    const end = bisectRight(from, value, 1, from.length - 1);
    const [a = 0, b = 0, c = 0, d = 0] = [from[end - 1], from[end], to[end - 1], to[end]];
    return c + (d - c) * Math.max(0, Math.min(1, (value - a) / (b - a || 1)));
  };
}
