/** A Chinese catalogue has every key of the English one, but of a plural only the `_other` form. */
export type Translation<English> = {
  readonly [Key in keyof English as Exclude<Key, `${string}_one`>]: English[Key] extends string
    ? string
    : Translation<English[Key]>;
};

/**
 * Translations of the library's own prose, under its English text. That reaches a scenario however it was
 * opened, leaves what a user wrote alone, and cannot go on telling a story that has since been changed.
 */
export type ByEnglish = Readonly<Record<string, string>>;
