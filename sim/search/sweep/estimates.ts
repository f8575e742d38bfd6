/** A 95% confidence interval around an estimate. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

const Z_95 = 1.959964;

/** Wilson's interval. With no hits, `high` is the exact one-sided bound, about 3 in `trials`. */
export function chance(hits: number, trials: number): Estimate {
  if (trials === 0) return { value: 0, low: 0, high: 1 };
  if (hits === 0) return { value: 0, low: 0, high: 1 - 0.05 ** (1 / trials) };
  const value = hits / trials;
  const shrink = Z_95 ** 2 / trials;
  const centre = (value + shrink / 2) / (1 + shrink);
  const margin = Math.sqrt(shrink * value * (1 - value) + shrink ** 2 / 4) / (1 + shrink);
  return { value, low: centre - margin, high: Math.min(1, centre + margin) };
}

/** The mean of samples that cannot be negative, from their count, sum and sum of squares. */
export function mean(count: number, sum: number, sumOfSquares: number): Estimate | null {
  if (count < 2) return null;
  const value = sum / count;
  const variance = Math.max(0, sumOfSquares - sum * value) / (count - 1);
  const margin = Z_95 * Math.sqrt(variance / count);
  return { value, low: Math.max(0, value - margin), high: value + margin };
}
