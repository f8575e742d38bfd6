import { LIMITS } from "../../sim/scenario/limits";
import type { ScenarioFile } from "../../sim/scenario/schema";
import { pack } from "./packing";

/** A link of version 1, which every Lockstep opens, from its "#" on. Null if the scenario is too large for one. */
export function labLinkOf(scenario: ScenarioFile, file: string): string | null {
  const packed =
    JSON.stringify(scenario).length > LIMITS.fileBytes ? null : pack(JSON.stringify({ scenario, file }));
  return packed && `#/lab?v=1&s=${packed.data}&sum=${packed.sum}`;
}
