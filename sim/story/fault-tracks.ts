import { type Fault, lasts } from "../faults";
import type { JudgedTrace } from "./judged-trace";
import type { Interval } from "./spans";

const MAX_BANDS = 100;

/** A fault that fired. One that is over at once has no length. */
export interface Band extends Interval {
  readonly fault: Fault;
}

export function bandsOf({ trace }: JudgedTrace, endMs: number): Band[] {
  const bands = new Map<number, Band>();
  for (const event of trace.facts) {
    if (event.atMs > endMs) break;
    if (event.kind === "fault" && bands.size < MAX_BANDS) {
      const fault = trace.header.faults[event.fault] as Fault;
      bands.set(event.fault, {
        fault,
        fromMs: event.atMs,
        toMs: lasts(fault) ? endMs : event.atMs,
      });
    } else if (event.kind === "recover") {
      const band = bands.get(event.fault);
      if (band !== undefined) bands.set(event.fault, { ...band, toMs: event.atMs });
    }
  }
  return [...bands.values()];
}
