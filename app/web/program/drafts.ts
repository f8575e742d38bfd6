import type { Program } from "../../../sim/scenario/schema";
import { createDrafts, isText } from "../ui/drafts";

/** A program that can be edited: one module, as text. */
export interface Code {
  readonly name?: string;
  readonly source: string;
}

export const isCode = (value: unknown): value is Code => {
  const { name = "", source } = (value ?? {}) as Program;
  return isText(name) && isText(source);
};

/** The code that stands in an editor and has not run. */
export const codeDrafts = createDrafts("code", { isSound: isCode });
