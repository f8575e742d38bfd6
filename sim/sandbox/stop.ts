import type { Place } from "../trace/events";

export type StopReason =
  | { readonly why: "no-program" }
  /** A synchronous call of the API cannot load it. */
  | { readonly why: "not-loaded" }
  /** Only the command line and the API read the disk. */
  | { readonly why: "on-disk"; readonly file: string }
  | { readonly why: "no-file"; readonly file: string }
  /** `complaint` is the compiler's. */
  | { readonly why: "syntax"; readonly complaint: string }
  | { readonly why: "missing-import"; readonly specifier: string }
  | { readonly why: "no-default-export" }
  /** The module or its default export threw, or the process ended before it was ready. */
  | { readonly why: "setup-threw"; readonly text: string }
  | { readonly why: "setup-gave-no-function" }
  | { readonly why: "setup-never-ends" }
  | { readonly why: "work-called-twice" }
  /** Node or Redis has `feature`, and Lockstep does not. */
  | { readonly why: "unmodelled"; readonly feature: string }
  | {
      readonly why: "limit";
      readonly limit: "steps" | "memory" | "time" | "services";
      readonly maximum: number;
    };

/** Why a program leaves its run without a verdict. No `catch` of its own can hide one. */
export type ProgramStop = StopReason & { readonly stops: "program"; readonly place?: Place };

/** True of the error's fields alone too, which is all that can leave a worker. */
export const isProgramStop = (thrown: unknown): thrown is ProgramStop =>
  typeof thrown === "object" && thrown !== null && "stops" in thrown;

export const programStop = (reason: StopReason, place?: Place): Error & ProgramStop =>
  Object.assign(new Error(`A program was stopped: ${reason.why}`), reason, {
    stops: "program" as const,
    place,
  });
