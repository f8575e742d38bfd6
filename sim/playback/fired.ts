import type { Fault } from "../faults";
import type { Run } from "../run";

export function firedFaults({ scenario, verdict }: Run): Fault[] {
  const unfired = new Set(verdict.unfired);
  return scenario.faults.filter((_, index) => !unfired.has(index));
}
