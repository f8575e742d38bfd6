import type { Problem } from "../view/results/types";

/** Thrown for a scenario or an option that cannot be used. Its message has a line for each problem. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    super(problems.map(({ message }) => message).join("\n"));
    this.problems = problems;
  }
}
