import { addWords, i18n } from "./i18n";
import type { ByEnglish } from "./translation";

addWords("titles", { en: {}, zh: () => import("./zh/titles") });

type Topic = "titles" | "stories" | "comments";

export const translationsOf = (topic: Topic): ByEnglish =>
  i18n.getResource(i18n.language, "translation", topic) ?? {};

export function translated(topic: Topic, english: string): string {
  const known = translationsOf(topic);
  return Object.hasOwn(known, english) ? (known[english] as string) : english;
}

/** A scenario's title as the reader should see it. */
export const shownTitle = (title: string): string => translated("titles", title);
