import { withOverlay } from "./overlay";
import type { Scenario } from "./schema";

/**
 * The same buyers and faults with the fix applied, expecting what the fix expects. The story is left
 * behind, since it tells of the other run. A scenario with no fix comes back as it is.
 */
export function withFix(scenario: Scenario): Scenario {
  const { fix, story: _story, ...rest } = scenario;
  if (fix === undefined) return scenario;
  const fixed = withOverlay({ ...rest, ...(fix.program && { program: fix.program }) }, fix.change);
  return { ...fixed, expect: { [fixed.lock.preset]: fix.expect } };
}
