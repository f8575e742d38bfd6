import { describe, expect, test } from "vitest";
import { SCRIPTS } from "../../sim/clients/scripts";
import { wholeLibrary } from "../../sim/testing/scenarios";
import { QUESTIONS, readyMade } from "../web/compare/ready-made";
import { comments } from "./zh/comments";
import { stories } from "./zh/stories";
import { titles } from "./zh/titles";

const entriesOf = (words, path = []) =>
  typeof words === "string"
    ? [[path.join("."), words]]
    : Object.entries(words).flatMap(([key, inner]) => entriesOf(inner, [...path, key]));

const messagesOf = (modules) => new Map(Object.values(modules).flatMap((module) => entriesOf(module)));

const english = messagesOf(import.meta.glob(["./en/*.ts", "!**/index.ts"], { eager: true }));
const chinese = messagesOf(
  import.meta.glob(["./zh/*.ts", "!**/{index,titles,stories,comments}.ts"], { eager: true }),
);

const SLOT = /\{\{\w+\}\}/g;
const slotsOf = (message = "") => [...new Set(message.match(SLOT))].sort().join(" ");
const keysWhere = (messages, isWrong) =>
  [...messages].filter(([key, message]) => isWrong(message, key)).map(([key]) => key);

describe("the catalogues", () => {
  test("have the same messages, but for the singular, which Chinese lacks", () => {
    expect(english.size).toBeGreaterThan(1000);
    expect([...chinese.keys()].sort()).toEqual(
      [...english.keys()].filter((key) => !key.endsWith("_one")).sort(),
    );
  });

  test("have the same slots in each message", () => {
    expect(keysWhere(chinese, (message, key) => slotsOf(message) !== slotsOf(english.get(key)))).toEqual([]);
  });

  test("leave nothing in English but names", () => {
    const NAMES =
      /Lockstep|Redis(son)?|Redlock|ZooKeeper|Java|Node|Lua|Fencing|fencing|Leader|Follower|synchronized|Ctrl|Enter|true|false|null|\bok\b/g;
    const isEnglish = (message) =>
      !/\p{Script=Han}/u.test(message) && /[a-z]{2}/.test(message.replace(SLOT, "").replace(NAMES, ""));
    expect(keysWhere(chinese, isEnglish)).toEqual([]);
    // The one message that Chinese leaves unsaid is a pronoun.
    expect(keysWhere(chinese, (message) => message === "")).toEqual(["fault.sameClient"]);
  });
});

test.each([
  [
    "no space between Chinese and a Latin word, a digit or a slot",
    /\p{sc=Han}(\w|\{\{)|(\w|\}\})\p{sc=Han}/u,
  ],
  ["a space between two Chinese words", /\p{sc=Han} +\p{sc=Han}/u],
  ["a space beside full-width punctuation", / [，。：；、？！）]|[，。：；、？！（] /],
  ["half-width punctuation beside Chinese", /\p{sc=Han}[,.:;?!()]|[,;?!()]\p{sc=Han}/u],
])("no Chinese message has %s", (_, slip) => {
  const all = [...chinese, ...[titles, stories, comments].flatMap(Object.entries)];
  expect(keysWhere(all, (message) => slip.test(message))).toEqual([]);
});

describe("the library's prose is all translated, and nothing else is", () => {
  const scenarios = wholeLibrary.map(({ scenario }) => scenario);
  const distinct = (texts) => [...new Set(texts)].filter((text) => text !== undefined).sort();

  test("titles", () => {
    const all = [...scenarios, ...QUESTIONS.map((question) => readyMade(question).scenario)];
    expect(Object.keys(titles).sort()).toEqual(distinct(all.map(({ title }) => title ?? "(no title)")));
  });

  test("the comments of the bundled scripts", () => {
    const all = Object.values(SCRIPTS).flatMap((source) => source.match(/(?<=-- ).+/g));
    expect(Object.keys(comments).sort()).toEqual(distinct(all));
  });

  test("stories and fixes", () => {
    expect(Object.keys(stories).sort()).toEqual(
      distinct(scenarios.flatMap(({ story, fix }) => [story, fix?.summary])),
    );
  });
});
