import { PLAIN_POLICY, policyOf } from "./policy";
import type { Scenario } from "./schema";

export const VERSION = 2;

/**
 * In version 1 Redisson had no defaults of its own. The old values are written out whatever the preset, since
 * any scenario can be run under another.
 */
export function migrated(scenario: Scenario): Scenario {
  if (scenario.version === VERSION) return scenario;
  const lock = { ...scenario.lock, ...policyOf(scenario.lock, PLAIN_POLICY) };
  return { ...scenario, version: VERSION, lock };
}
