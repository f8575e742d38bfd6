import { isProgramStop, type ProgramStop } from "../../sandbox/stop";

/** What `run` gives, or why a program was stopped in it: the error's fields alone, which can leave a worker. */
export function orStop<Result>(run: () => Result): Result | ProgramStop {
  try {
    return run();
  } catch (thrown) {
    if (isProgramStop(thrown)) return { ...thrown };
    throw thrown;
  }
}
