import { PRESETS, type Preset } from "../names";
import type { Problem } from "./problem";
import type { Program } from "./schema";

export function* programProblems(program: Program | undefined): Generator<Problem> {
  if (program === undefined) return;
  const { file, source, bundle, name } = program;
  if ([file, source, bundle].filter((form) => form !== undefined).length !== 1)
    yield { code: "program-form", path: ["program"] };
  else if (name !== undefined && source === undefined)
    yield { code: "program-name", path: ["program", "name"] };
}

/** Every lock that can run, the user's own first if there is one. */
export const locksBeside = (program: Program | undefined): readonly Preset[] =>
  program === undefined ? PRESETS : ["program", ...PRESETS];
