import { sum } from "d3-array";
import { getOrAdd } from "../../collections";
import type { Fault } from "../../faults";
import type { ViolationKind } from "../../names";
import type { Scenario } from "../../scenario/schema";
import { explore, type Job, type JobResult } from "./explore";
import { better, type Counterexample, withoutNeedlessOptions } from "./finding";
import type { SearchRequest } from "./request";
import { salesFor, salesOfSize } from "./sales";
import { type Shrunk, shrink } from "./shrink";
import { addTally, emptyTally, type Tally } from "./tally";

export interface SearchProgress {
  readonly schedules: number;
  /** The number of added faults being tried. Every schedule with fewer has been. */
  readonly size: number;
  /** Once there is a finding, the runs that have gone into shrinking it. */
  readonly shrinkRuns?: number;
}

export interface SearchResult extends Readonly<Tally>, Pick<SearchProgress, "size"> {
  /** The shrunk scenario, an ordinary one, and the goal that it reaches. */
  readonly found: (Shrunk & { readonly kind: ViolationKind }) | null;
  /** Whether the budget of schedules ran out before the search did. */
  readonly outOfBudget: boolean;
}

/** Where the work is done: in this thread, or on a pool of workers. */
export interface Executor {
  /** How many jobs to have under way. The result does not depend on it. */
  readonly concurrency: number;
  explore(job: Job, onProgress: (schedules: number) => void): JobResult | Promise<JobResult>;
  shrink(
    scenario: Scenario,
    goal: ViolationKind,
    onProgress: (runs: number) => void,
  ): Shrunk | Promise<Shrunk>;
  /** The jobs under way are no longer wanted, and need never settle. */
  abandon?(): void;
}

type Prefix = readonly Fault[];

export const IN_THIS_THREAD: Executor = { concurrency: 1, explore: (job) => explore(job), shrink };

/** Looks for the fewest added faults that cause a violation. */
export async function search(
  request: SearchRequest,
  executor: Executor = IN_THIS_THREAD,
  onProgress?: (progress: SearchProgress) => void,
): Promise<SearchResult> {
  const tally = emptyTally();
  let finding = null as Counterexample | null;
  let outOfBudget = false;
  let size = 0;
  /** Each sale's first faults, with how near to failing any schedule that starts with one has come. */
  const openersBySale = new Map<Scenario, Map<Fault, number>>();
  const openersOf = (sale: Scenario): Map<Fault, number> => getOrAdd(openersBySale, sale, () => new Map());

  /** Jobs run ahead but are counted in order, so any number of workers gives the same answer. */
  async function tryEach(sale: Scenario, prefixes: readonly Prefix[]): Promise<boolean> {
    /** How far each job has got that is not yet counted. */
    const uncounted = new Map<Prefix, number>();
    const report = (): void =>
      onProgress?.({
        schedules: Math.min(request.maxSchedules, tally.schedules + sum(uncounted.values())),
        size,
      });
    const start = async (prefix: Prefix): Promise<JobResult> => {
      const maxSchedules = request.maxSchedules - tally.schedules;
      const listsSuccessors = size === 1 ? "too" : undefined;
      return executor.explore({ request, sale, prefix, size, maxSchedules, listsSuccessors }, (tried) => {
        uncounted.set(prefix, tried);
        report();
      });
    };
    const underWay: Promise<JobResult>[] = [];
    const openers = openersOf(sale);

    for (const [at, prefix] of prefixes.entries()) {
      for (const ahead of prefixes.slice(at + underWay.length, at + executor.concurrency)) {
        const job = start(ahead);
        // A job that is overtaken by a finding is never awaited, and its worker may be ended.
        job.catch(() => {});
        underWay.push(job);
      }
      let result = await (underWay.shift() as Promise<JobResult>);
      // A job that started early was given more of the budget than was really left.
      if (tally.schedules + result.tally.schedules > request.maxSchedules) {
        executor.abandon?.();
        result = await start(prefix);
      }

      addTally(tally, result.tally);
      finding = better(finding, result.finding);
      outOfBudget = !result.complete;
      const [opener] = prefix;
      if (opener === undefined) for (const fault of result.successors) openers.set(fault, 0);
      else openers.set(opener, Math.max(openers.get(opener) ?? 0, result.danger));
      uncounted.delete(prefix);
      report();
      if (outOfBudget || finding?.rank === 0) return false;
    }
    return true;
  }

  /** A job adds only the last fault. Larger ones would leave workers idle, or run far past the budget. */
  async function tryAllAfter(sale: Scenario, prefixes: readonly Prefix[]): Promise<boolean> {
    if (prefixes.every(({ length }) => length >= size - 1)) return tryEach(sale, prefixes);
    for (const prefix of prefixes) {
      // These schedules were counted with their own size. They are run again, since keeping them all takes memory.
      const job = { request, sale, prefix, size: prefix.length + 1, maxSchedules: Infinity };
      const { successors } = await executor.explore({ ...job, listsSuccessors: "only" }, () => {});
      const longer = successors.map((fault) => [...prefix, fault]);
      if (!(await tryAllAfter(sale, longer))) return false;
    }
    return true;
  }

  async function tryAllOn(sales: Iterable<Scenario>): Promise<boolean> {
    for (const sale of sales) {
      const openers = [...openersOf(sale)].sort(([, a], [, b]) => b - a);
      openersBySale.set(sale, new Map(openers));
      if (!(await tryAllAfter(sale, size <= 1 ? [[]] : openers.map(([fault]) => [fault])))) return false;
    }
    return true;
  }

  const sales = salesFor(request);
  const maxFaults = request.kinds.length === 0 ? 0 : request.maxFaults;
  while ((await tryAllOn(salesOfSize(sales, size))) && size < maxFaults) size++;
  executor.abandon?.();

  if (finding === null) return { ...tally, size, outOfBudget, found: null };
  const kind = request.goals[finding.rank] as ViolationKind;
  const report = (shrinkRuns: number): void => onProgress?.({ schedules: tally.schedules, size, shrinkRuns });
  report(0);
  const shrunk = await executor.shrink(withoutNeedlessOptions(finding.scenario), kind, report);
  return { ...tally, size, outOfBudget, found: { kind, ...shrunk } };
}
