import { profileOf } from "../run/profile";
import { asApplied } from "../scenario/presets";
import type { Scenario } from "../scenario/schema";

/** A program's is the one with which it takes its lock, whatever the scenario says. */
export const ttlOf = (scenario: Scenario): number =>
  profileOf(asApplied(scenario))?.ttlMs ?? scenario.lock.ttlMs;
