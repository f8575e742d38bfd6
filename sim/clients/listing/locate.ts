// Kept apart from listing.ts, so that a view can mark lines without loading the engine.
import type { CodeLine } from "./code";
import type { Listing } from "./listing";

/** How closely a line stands for a state: the length of its longest tag that matches, or 0. */
const closeness = ({ states }: CodeLine, path: string): number =>
  Math.max(
    0,
    ...states
      .filter((tag) => (tag.startsWith("*") ? path.endsWith(tag.slice(1)) : `${path}.`.startsWith(`${tag}.`)))
      .map((tag) => tag.length),
  );

/** The call stack of a thread in this state: a line of each function that it is in, outermost first. */
export const stackAt = (listing: Listing, path: string): CodeLine[] =>
  listing.flatMap((lines) => {
    const best = lines.reduce((a, b) => (closeness(b, path) > closeness(a, path) ? b : a));
    return closeness(best, path) > 0 ? [best] : [];
  });
