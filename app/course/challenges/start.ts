import { type Scenario, scenarioSchema } from "../../../sim/scenario/schema";
import type { Challenge } from "./challenge";

/** The scenario that a challenge starts from. */
export const startOf = ({ sale }: Challenge): Scenario => scenarioSchema.parse({ version: 2, ...sale });
