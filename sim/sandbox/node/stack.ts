import type { Place } from "../../trace/events";
import { PROGRAM_LIMITS } from "../limits";
import type { Thrown } from "../protocol";
import { ask } from "./host";

const FRAMES = 64;

/** Whatever the program has set. */
export function stack(): string {
  const { stackTraceLimit, prepareStackTrace } = Error;
  Object.assign(Error, { stackTraceLimit: FRAMES, prepareStackTrace: undefined });
  const text = new Error().stack ?? "";
  Object.assign(Error, { stackTraceLimit, prepareStackTrace });
  return text;
}

export const placesOnStack = (): Place[] => ask("places", stack());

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
