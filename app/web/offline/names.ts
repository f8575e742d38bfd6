/** What the page, its service worker and the build agree on. */

/** No other program's, so that its absence shows that the address has changed hands. */
export const WORKER_FILE = "lockstep-offline.js";

/** Where the build puts the files that have their content's hash in their names. */
export const HASHED_FOLDER = "assets/";

/** How the names begin of the files that only a user's own code needs. One dash would also match a module's name. */
export const PROGRAM_PREFIX = `${HASHED_FOLDER}program--`;

/** The page's message once it has had a use for those. */
export const KEEP_PROGRAMS = "keep-programs";
