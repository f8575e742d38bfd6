/** Folds a 32-bit word into a hash, so that every bit of either changes about half of the result. */
export function mix(hash: number, word: number): number {
  let bits = Math.imul(hash ^ word, 0x85ebca6b) + 0x6a09e667;
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

export function mixText(hash: number, text: string): number {
  let result = mix(hash, text.length);
  for (let at = 0; at < text.length; at++) result = mix(result, text.charCodeAt(at));
  return result;
}

export const mixInteger = (hash: number, integer: number): number =>
  mix(mix(hash, integer | 0), Math.floor(integer / 2 ** 32));

const PURPOSES = { work: 1, retry: 2, jitter: 3, arrival: 4, pause: 5, crash: 6 } as const;

/**
 * Draws keyed by seed, purpose, actor and count. No stream is shared, so adding a fault or changing
 * the lock leaves everyone else's draws as they were.
 */
export class Draws {
  private readonly key: number;
  private count = 0;

  constructor(seed: number, purpose: keyof typeof PURPOSES, actor: string) {
    this.key = mixText(mixInteger(PURPOSES[purpose], seed), actor);
  }

  /** From 0, included, to 1. */
  share(): number {
    return (mix(mix(this.key, this.count++), 0) >>> 0) / 2 ** 32;
  }

  /** A whole number from `min` to `max`, both included. */
  between(min: number, max: number): number {
    return min + Math.floor(this.share() * (max - min + 1));
  }
}
