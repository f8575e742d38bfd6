import { expect, test } from "vitest";
import { GUIDE } from "./guide";
import { consult, FIRST_QUESTION } from "./guide-questions";

const pathsFrom = (next) =>
  typeof next === "string"
    ? [[]]
    : next.answers.flatMap(({ id, next }) => pathsFrom(next).map((rest) => [id, ...rest]));
const PATHS = pathsFrom(FIRST_QUESTION);
const adviceAt = (path) => GUIDE.find(({ id }) => id === consult(path).next);

test("at most four answers lead to advice, and some lead to each piece", () => {
  expect(Math.max(...PATHS.map(({ length }) => length))).toBe(4);
  expect(new Set(PATHS.map(adviceAt))).toEqual(new Set(GUIDE));
});

test.each([
  ["redis", /zookeeper|redlock/i],
  ["masters", /zookeeper/i],
  ["zookeeper", /redlock/i],
])("a reader who can run %s is not sent to %s", (servers, lacking) => {
  const advice = PATHS.filter(([first]) => first === servers).map(adviceAt);
  expect(advice).not.toEqual([]);
  for (const { lock, pick } of advice) expect(`${lock} ${pick.en} ${pick.zh}`).not.toMatch(lacking);
});

test("an answer that its question lacks leads back to that question", () => {
  expect(consult(["redis", "constructor", "damage"])).toEqual(consult(["redis"]));
  expect(consult(["redis", "one-step", "damage"])).toEqual(consult(["redis", "one-step"]));
});
