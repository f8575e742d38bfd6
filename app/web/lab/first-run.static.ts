import type { Scenario } from "../../../sim/scenario/schema";
import { LIBRARY_FILES } from "./library-files";
import type { Setup } from "./setup";

const name = "gc-pause";

/** What the Lab opens on. The build reads it, so that the first run waits for neither the file nor the schema. */
export const FIRST_RUN: Setup = {
  origin: { kind: "library", name },
  scenario: LIBRARY_FILES.get(name) as Scenario,
  rival: null,
};
