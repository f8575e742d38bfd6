/** A program as the sandbox takes it, whether a bundler made it from the disk or it was typed in the page. */
export interface Executable {
  /** The body of an async function of `require`, `module` and `exports`. */
  readonly code: string;
  /** A source map, as JSON, from `code` to the files that it was made of. */
  readonly map: string;
  /** The user's own files, the entry first, under the names that the map has for them. Packages are left out. */
  readonly files: readonly { readonly name: string; readonly text: string }[];
  /** The shipped packages that it requires. It may require Node's modules too. */
  readonly shipped: readonly string[];
}

/** What a program's text is called if its scenario gives it no name. */
export const DEFAULT_NAME = "lock.ts";

const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*["'`]([^"'`\s]+)["'`]/g;

/** What a module imports or requires. A false match, as in a comment, only loads a package in vain. */
export const specifiersIn = (text: string): string[] => [
  ...new Set(Array.from(text.matchAll(SPECIFIER), ([, specifier]) => specifier as string)),
];
