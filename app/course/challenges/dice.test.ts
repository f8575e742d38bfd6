import fc from "fast-check";
import { expect, test } from "vitest";
import { Dice } from "./dice";
import { drawLookalikes } from "./tokens";

const holds = (...parts) => fc.assert(fc.property(fc.integer(), ...parts), { seed: 1, numRuns: 30 });

test("a growing draw runs from its least to its most, and never falls", () =>
  holds(fc.nat(1000), fc.nat(1e9), (seed, min, span) => {
    const drawn = Dice.rounds(seed).map((dice) => dice.growing(min, min + span));
    expect([drawn[0], drawn.at(-1)]).toEqual([min, min + span]);
    expect(drawn).toEqual(drawn.toSorted((a, b) => a - b));
  }));

test("choices in turn meet in every combination, or refuse to be made", () => {
  const drawn = Dice.rounds(1).map(
    (dice) => dice.inTurn([..."abc"]) + dice.inTurn([..."xy"]) + dice.inTurn([..."12"]),
  );
  expect(new Set(drawn).size).toBe(12);
  expect(() => Dice.rounds(1)[0].inTurn(Array(100))).toThrow("more combinations than rounds");
});

test("lookalikes are never the same, and each drawn digit is all that tells some two apart", () =>
  holds((seed) => {
    const pairs = Dice.rounds(seed).map(drawLookalikes);
    expect(pairs.filter(([one, other]) => one === other)).toEqual([]);
    const differences = pairs
      .filter(([one]) => !one.includes(":"))
      .map(([one, other]) => [...one].flatMap((digit, at) => (digit === other[at] ? [] : at)));
    expect(differences.every(({ length }) => length === 1)).toBe(true);
    expect(new Set(differences.flat()).size).toBe(30);
  }));
