import { causes, type Fault, lasts, withSize } from "../../../../sim/faults";
import { isServerName } from "../../../../sim/names";
import { LIMITS } from "../../../../sim/scenario/limits";
import { retimed } from "../new-fault";

const asTime = (ms: number): number => Math.max(0, Math.min(LIMITS.timeMs, Math.round(ms)));

/** When a fault fires, given the time of its milestone if it has one. */
export const startOf = ({ atMs = 0, when }: Fault, milestoneMs: number): number =>
  when ? milestoneMs + when.afterMs : atMs;

/** The fault at another time. It stays tied to its milestone unless it moves to before it. */
export function movedTo(fault: Fault, atMs: number, milestoneMs: number): Fault {
  return fault.when && atMs >= milestoneMs
    ? retimed(fault, { when: { ...fault.when, afterMs: asTime(atMs - milestoneMs) } })
    : retimed(fault, { atMs: asTime(atMs) });
}

/** Only a server comes back from a crash. */
export const canStretch = (fault: Fault): boolean =>
  causes(fault, "outage") ? isServerName(fault.target) : lasts(fault);

export const stretchedTo = (fault: Fault, lengthMs: number): Fault =>
  withSize(fault, Math.max(1, asTime(lengthMs)));
