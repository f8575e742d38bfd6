import { LIBRARY_FILES } from "./library-files";

/** Enough to list the library. The files themselves load on demand. */
export const ENTRIES = [...LIBRARY_FILES].map(([id, { title = id, source }]) => ({
  id,
  title,
  isIncident: source !== undefined,
}));
