import type { SearchResult } from "./search";

/** A program was stopped, was not judged for a goal, or let nobody in. */
const UNCHECKED = ["stopped", "unjudged", "nobody-inside"] as const;

/** What a search comes to. Only `none-found` says that it tried what it was asked to, and all of it held. */
export type SearchOutcome =
  | "found"
  | "script-failed"
  | (typeof UNCHECKED)[number]
  | "inconclusive"
  | "nobody-served"
  | "out-of-budget"
  /** The kinds of fault had nothing to act on in this design. */
  | "no-fault-placed"
  | "none-found";

export const isMostlyInconclusive = ({ inconclusive, schedules }: SearchResult): boolean =>
  2 * inconclusive >= schedules;

/** Such a search fails a command, as a plain run that is stopped or not judged does. */
export const isUnchecked = (outcome: SearchOutcome): boolean => UNCHECKED.some((each) => each === outcome);

export function outcomeOf(result: SearchResult): SearchOutcome {
  if (result.found !== null) return "found";
  if (result.withFailedScript > 0) return "script-failed";
  if (result.stopped > 0) return "stopped";
  if (result.unjudged > 0) return "unjudged";
  if (result.nobodyInside > 0) return "nobody-inside";
  if (result.unexplained > 0 || isMostlyInconclusive(result)) return "inconclusive";
  if (!result.servesBuyers) return "nobody-served";
  if (result.outOfBudget) return "out-of-budget";
  return result.size > 0 && result.mostFaults === 0 ? "no-fault-placed" : "none-found";
}
