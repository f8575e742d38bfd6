/** A file of Lockstep's own did not arrive. */
export class FailedDownload extends Error {}

/** A failed `import()` is a plain TypeError, told apart only by the words of Chromium, Firefox, Safari or Vite. */
const FAILED_IMPORT = /dynamically imported module|Importing a module script|Unable to preload CSS/;

export const isFailedDownload = (error: unknown): boolean =>
  error instanceof FailedDownload || (error instanceof Error && FAILED_IMPORT.test(error.message));
