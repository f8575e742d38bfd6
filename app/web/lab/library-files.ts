import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { type Scenario, scenarioSchema } from "../../../sim/scenario/schema";

const FOLDER = new URL("../../../public/scenarios/", import.meta.url);

/** The library's scenarios by their ids, for the modules that the build runs. */
export const LIBRARY_FILES: ReadonlyMap<string, Scenario> = new Map(
  readdirSync(FOLDER)
    .filter((name) => name.endsWith(".json"))
    .sort()
    .map((name) => [
      basename(name, ".json"),
      scenarioSchema.parse(JSON.parse(readFileSync(new URL(name, FOLDER), "utf8"))),
    ]),
);
