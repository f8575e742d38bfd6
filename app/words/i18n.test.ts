import { setImmediate } from "node:timers/promises";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";

let words: typeof import("./i18n");
beforeEach(async () => {
  vi.resetModules();
  words = await import("./i18n");
});

function addTopic(topic, whileLoading = () => {}) {
  const zh = vi.fn(async () => {
    await whileLoading();
    return { [topic]: { word: "词" } };
  });
  words.addWords(topic, { en: { word: "word" }, zh });
  return zh;
}

test("Chinese is loaded once, for its reader alone, with any topic that is added meanwhile", async () => {
  const first = addTopic("first", () => addTopic("second"));
  await words.withWords(Promise.resolve());
  expect(first).not.toHaveBeenCalled();
  await words.setLanguage("zh");
  await words.withWords(Promise.resolve());
  expect([words.i18n.t("first.word"), words.i18n.t("second.word")]).toEqual(["词", "词"]);
  expect(first).toHaveBeenCalledTimes(1);
});

test("a topic that cannot be loaded is tried once for each request, and the language stays", async () => {
  const broken = addTopic("broken", () => Promise.reject(new Error("offline")));
  await expect(words.setLanguage("zh")).rejects.toThrow("offline");
  await words.withWords(Promise.resolve());
  expect([words.language(), broken.mock.calls.length]).toEqual(["en", 1]);
});

test("a feature whose Chinese cannot be loaded arrives in English", async () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  await words.setLanguage("zh");
  const broken = addTopic("broken", () => Promise.reject(new Error("offline")));
  expect(await words.withWords(Promise.resolve("feature"))).toBe("feature");
  expect([words.i18n.t("broken.word"), broken.mock.calls.length]).toEqual(["word", 1]);
});

test("the last choice wins, though an earlier one is still loading", async () => {
  await Promise.all([words.setLanguage("zh"), words.setLanguage("en")]);
  expect(words.language()).toBe("en");
});

test("a feature is held back until the Chinese that it adds while loading is here", async () => {
  await words.setLanguage("zh");
  await words.withWords(setImmediate().then(() => addTopic("late", setImmediate)));
  expect(words.i18n.t("late.word")).toBe("词");
});
