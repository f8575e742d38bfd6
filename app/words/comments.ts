import { addWords } from "./i18n";
import { translated, translationsOf } from "./titles";

addWords("comments", { en: {}, zh: () => import("./zh/comments") });

// Only the view of a script is translated, a line for a line. What is kept and run has the bundled comments.

const withComments = (source: string, replace: (comment: string) => string): string =>
  source.replace(/^-- (.+)$/gm, (_, comment: string) => `-- ${replace(comment)}`);

/** A script as the reader should see it. Comments that a user wrote or changed stay as they are. */
export const shownScript = (source: string): string =>
  withComments(source, (comment) => translated("comments", comment));

/** The script that an editor's text stands for, which is the same in every language. */
export function scriptBehind(text: string): string {
  const pairs = Object.entries(translationsOf("comments"));
  return withComments(text, (comment) => pairs.find(([, shown]) => shown === comment)?.[0] ?? comment);
}
