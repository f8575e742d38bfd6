import type { Run } from "../run";
import type { Fault } from "../scenario/schema";

export function firedFaults({ scenario, verdict }: Run): Fault[] {
  const unfired = new Set(verdict.unfired);
  return scenario.faults.filter((_, index) => !unfired.has(index));
}
