import { range } from "d3-array";
import { randomInt, randomLcg } from "d3-random";

/** How many times each drill is drawn and run. */
export const ROUNDS = 48;

/** The draws of one round of a drill. Early rounds are small, so the first run that fails is easy to read. */
export class Dice {
  private readonly integers: typeof randomInt;
  /** How many combinations the calls of `inTurn` so far have. */
  private combinations = 1;

  private constructor(
    source: () => number,
    private readonly round: number,
  ) {
    this.integers = randomInt.source(source);
  }

  static rounds(seed: number): Dice[] {
    const source = randomLcg(seed);
    return range(ROUNDS).map((round) => new Dice(source, round));
  }

  /** Both ends are included. */
  between(min: number, max: number): number {
    return this.integers(min, max + 1)();
  }

  /** `min` in the first round and `max` in the last. The others draw from each order of magnitude on the way. */
  growing(min: number, max: number): number {
    const after = (round: number): number => min + Math.round((max - min + 1) ** (round / (ROUNDS - 1))) - 1;
    if (this.round === 0) return min;
    return this.round === ROUNDS - 1 ? max : this.between(after(this.round - 1), after(this.round));
  }

  /** Leaves nothing to luck: the rounds go through every combination of the choices that are made this way. */
  inTurn<Choice>(choices: readonly Choice[]): Choice {
    const at = Math.floor(this.round / this.combinations) % choices.length;
    this.combinations *= choices.length;
    if (this.combinations > ROUNDS) throw new Error("A drill has more combinations than rounds.");
    return choices[at] as Choice;
  }
}
