import { isProgramStop, type ProgramStop } from "../../../sim/sandbox/stop";
import type { Program } from "../../../sim/scenario/schema";
import { programOf } from "../lab/setup";
import type { Trouble, Version } from "../lab/store";

/** A program that kept a run from being shown. */
export interface ProgramTrouble {
  readonly stop: ProgramStop;
  readonly program: Program;
  readonly attempt: Version;
}

export function programTroubleOf(trouble: Trouble | null): ProgramTrouble | undefined {
  if (trouble?.kind !== "failed" || !trouble.attempt || !isProgramStop(trouble.thrown)) return undefined;
  const { thrown: stop, attempt } = trouble;
  return { stop, program: programOf(attempt.setup) ?? {}, attempt };
}
