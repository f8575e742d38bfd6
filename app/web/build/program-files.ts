import type { Rolldown } from "vite";
import { HASHED_FOLDER, PROGRAM_PREFIX } from "../offline/names.ts";

/** The editor, the compiler, the sandbox and the shipped packages. */
const FOR_PROGRAMS =
  /\/program\/ProgramEditor\.tsx|\/sandbox\/open(-program)?\.ts|virtual:sandbox|\/node_modules\/sucrase\//;

const startOf = (sources: readonly string[]): string =>
  sources.some((source) => FOR_PROGRAMS.test(source)) ? PROGRAM_PREFIX : HASHED_FOLDER;

/** Names the files that only a user's own code needs, so that the service worker can tell them from the rest. */
export const FILE_NAMES: Rolldown.OutputOptions = {
  chunkFileNames: ({ moduleIds }) => `${startOf(moduleIds)}[name]-[hash].js`,
  assetFileNames: ({ originalFileNames }) => `${startOf(originalFileNames)}[name]-[hash][extname]`,
};
