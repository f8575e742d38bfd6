import type { Dice } from "./dice";

const UUID = "xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx";

export const drawUuid = (dice: Dice): string => UUID.replaceAll("x", () => dice.between(0, 15).toString(16));

/** Two tokens that nothing short of the whole of each tells apart, in every round. */
export function drawLookalikes(dice: Dice): readonly [string, string] {
  const uuid = drawUuid(dice);
  const differingAt = (at: number): string =>
    uuid.slice(0, at) +
    ((Number.parseInt(uuid.charAt(at), 16) + dice.between(1, 15)) % 16).toString(16) +
    uuid.slice(at + 1);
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
