import { scenarioSchema } from "./schema";
import { VERSION } from "./versions";

/** The page's build computes this ahead, so that the engine loads without the schema. */
export const DEFAULTS = scenarioSchema.parse({ version: VERSION, clients: { count: 1 } });
