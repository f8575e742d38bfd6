import { createDrafts, isRewrite } from "../ui/drafts";

/** A scenario's JSON that has not run, and the file that it began as. */
export const jsonDrafts = createDrafts("json", { isSound: isRewrite });
