import { expect, test } from "vitest";
import { validateScenario } from "../../../sim/scenario/read";
import { piecesOf } from "../text";
import { CHALLENGES } from ".";
import { drillRuns } from "./repair";
import { startOf } from "./start";
import { BREAKS } from "./testing/breaks";
import { SCRIPT_ANSWERS, WINNING_SETTINGS } from "./testing/repairs";

test("every challenge has an id of its own, and answers in the tests", () => {
  const answered = [BREAKS, SCRIPT_ANSWERS, WINNING_SETTINGS].flatMap(Object.keys);
  expect(CHALLENGES.map(({ id }) => id).sort()).toEqual(answered.sort());
  expect(new Set(answered).size).toBe(answered.length);
});

test("the challenges rise in level", () => {
  const levels = CHALLENGES.map(({ level }) => ["easy", "medium", "hard"].indexOf(level));
  expect(levels).toEqual(levels.toSorted());
});

test.each(CHALLENGES)("$id has valid scenarios, and texts that agree between the languages", (challenge) => {
  const { title, goal, hints, takeaway, script, threat, drills = [] } = challenge;
  const start = startOf(challenge);
  for (const { scenario } of [{ scenario: start }, ...drillRuns(start, { drills }, { script: "" })])
    expect(validateScenario(scenario)).toMatchObject({ ok: true });
  expect([2, 3]).toContain(hints.length);

  const marks = (prose) =>
    new Set(piecesOf(prose).flatMap(({ kind, text }) => (kind === "words" ? [] : `${kind} ${text}`)));
  const rules = [threat ?? [], drills].flat().map(({ text }) => text);
  for (const { en, zh } of [title, goal, takeaway, ...hints, ...rules, script?.legend ?? title]) {
    expect(zh).toMatch(/\p{Script=Han}/u);
    expect(marks(zh), en).toEqual(marks(en));
  }
});
