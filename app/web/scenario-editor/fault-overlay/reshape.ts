import { lasts } from "../../../../sim/scenario/fault-kinds";
import { LIMITS } from "../../../../sim/scenario/limits";
import { isServerName } from "../../../../sim/scenario/names";
import type { Fault } from "../../../../sim/scenario/schema";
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
  fault.type === "crash" ? isServerName(fault.target) : lasts(fault);

/** Undefined for a fault that never ends, or is over at once. */
export const lengthOf = (fault: Fault): number | undefined =>
  fault.type === "crash" ? fault.restartMs : "durationMs" in fault ? fault.durationMs : undefined;

export const stretchedTo = (fault: Fault, lengthMs: number): Fault => ({
  ...fault,
  [fault.type === "crash" ? "restartMs" : "durationMs"]: Math.max(1, asTime(lengthMs)),
});
