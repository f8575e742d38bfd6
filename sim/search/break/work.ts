/** Work that can be put down between two runs. It yields the number of events in each. */
export type Work<Result> = Generator<number, Result, void>;

export function finish<Result>(work: Work<Result>): Result {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}
