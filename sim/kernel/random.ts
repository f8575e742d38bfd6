import { mix, mixInteger, mixText } from "../mix";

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
