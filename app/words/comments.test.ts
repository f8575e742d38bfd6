import { afterAll, beforeAll, expect, test } from "vitest";
import { SCRIPTS } from "../../sim/clients/scripts";
import { scriptBehind, shownScript } from "./comments";
import { setLanguage } from "./i18n";

beforeAll(() => setLanguage("zh"));
afterAll(() => setLanguage("en"));

test.each(Object.entries(SCRIPTS))(
  "%s has Chinese comments, on the same lines, and reads back unedited",
  (_, source) => {
    const shown = shownScript(source);
    const withoutComments = (text) => text.replace(/--.*/g, "");
    expect(shown.match(/--.*/g).filter((comment) => !/\p{sc=Han}/u.test(comment))).toEqual([]);
    expect(withoutComments(shown)).toBe(withoutComments(source));
    expect(scriptBehind(shown)).toBe(source);
  },
);

test("an edit gives the same script as it does in English", () => {
  const edit = (text) => `-- 我的注释\n${text.replace("'DEL'", "'UNLINK'")}`;
  expect(scriptBehind(edit(shownScript(SCRIPTS.release)))).toBe(edit(SCRIPTS.release));
});

test("a comment that the reader has changed stays as typed", () => {
  const typed = shownScript(SCRIPTS.release).replace("唯一标识", "$& UUID");
  expect(shownScript(scriptBehind(typed))).toBe(typed);
});
