import { DEFAULT_NAME, type Executable } from "../../../sim/sandbox/executable";
import type { Program } from "../../../sim/scenario/schema";

/** The user's own files, under the names that a run's places have. A program that is on the disk has none. */
export const filesOf = ({ name = DEFAULT_NAME, source, bundle }: Program): Executable["files"] =>
  source === undefined ? (bundle?.files ?? []) : [{ name, text: source }];
