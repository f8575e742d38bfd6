import type { Dice } from "./dice";

const UUID = "xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx";

export const drawUuid = (dice: Dice): string => UUID.replaceAll("x", () => dice.between(0, 15).toString(16));

/** Two tokens that are nearly the same. Over the rounds, only comparing the whole of them tells each pair apart. */
export function drawLookalikes(dice: Dice): readonly [string, string] {
  const uuid = drawUuid(dice);
  // A letter for a letter and a figure for a figure, so that a script cannot get by on one of the two.
  function differingAt(at: number): string {
    const own = uuid.charAt(at);
    const others = (/\d/.test(own) ? "0123456789" : "abcdef").replace(own, "");
    return uuid.slice(0, at) + others.charAt(dice.between(0, others.length - 1)) + uuid.slice(at + 1);
  }
  // Redisson's tokens are a process's UUID and a thread's number.
  const [tens, units] = [dice.between(1, 4), dice.between(5, 9)];
  const thread = (...digits: number[]): string => `${uuid}:${digits.join("")}`;
  return dice.inTurn<readonly [string, string]>([
    [thread(tens), thread(units)],
    [thread(units), thread(tens)],
    [thread(tens), `${drawUuid(dice)}:${tens}`],
    [thread(tens), thread(tens, units)],
    [thread(tens, units), thread(tens)],
    [thread(tens, units), thread(units, tens)],
    ...[...UUID.matchAll(/x/g)].map(({ index }) => [uuid, differingAt(index)] as const),
  ]);
}
