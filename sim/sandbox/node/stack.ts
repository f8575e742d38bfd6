import { getOrAdd } from "../../collections";
import type { Place } from "../../trace/events";
import { PROGRAM_LIMITS } from "../limits";
import type { Thrown } from "../protocol";
import { ask } from "./host";

const OWN_SETTINGS = { stackTraceLimit: 64, prepareStackTrace: undefined };
const STACKS_KEPT = 500;

/** A program awaits at the same few places over and over, and asking the host costs more than the stack did. */
const placesByStack = new Map<string, readonly Place[]>();

/** Whatever the program has set. */
export function stack(): string {
  const { stackTraceLimit, prepareStackTrace } = Error;
  Object.assign(Error, OWN_SETTINGS);
  const text = new Error().stack ?? "";
  Error.stackTraceLimit = stackTraceLimit;
  Error.prepareStackTrace = prepareStackTrace;
  return text;
}

export function placesOnStack(): readonly Place[] {
  if (placesByStack.size === STACKS_KEPT) placesByStack.clear();
  const text = stack();
  return getOrAdd(placesByStack, text, () => ask("places", text));
}

export function shortened(text: string): string {
  const { textLength } = PROGRAM_LIMITS;
  return text.length > textLength ? `${text.slice(0, textLength)}…` : text;
}

export function describeThrown(thrown: unknown): Thrown {
  try {
    const trace = (thrown as Error | undefined)?.stack;
    const [place] = typeof trace === "string" ? ask("places", trace) : [];
    return { text: shortened(String(thrown)), place };
  } catch {
    return { text: Object.prototype.toString.call(thrown) };
  }
}
