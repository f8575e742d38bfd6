/** For each service. A step is a call, a branch or a turn of a loop. */
export const PROGRAM_LIMITS = {
  stepsAtOnce: 5_000_000,
  stepsInRun: 40_000_000,
  memoryBytes: 64 * 2 ** 20,
  /** Real time, which catches a loop over a slow built-in. */
  msAtOnce: 8_000,
  msInRun: 20_000,
  /** Of a log line, or the text of an exception. */
  textLength: 1_000,
} as const;
