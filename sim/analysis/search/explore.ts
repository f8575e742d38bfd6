import type { Interpreter } from "../../clients/machines/interpreter";
import { type Outline, type Run, Simulator } from "../../run";
import type { Fault } from "../../scenario/schema";
import { dangerOf } from "./danger";
import { shorterVersions } from "./lengths";
import { placementsFor } from "./placements";
import type { SearchRequest } from "./request";

/** A part of a search that one worker does alone: every schedule of `prefix` and one more fault, or no fault at all. */
export interface Job {
  readonly request: SearchRequest;
  readonly prefix: readonly Fault[];
  /** The length of those schedules. */
  readonly size: number;
  readonly maxSchedules: number;
  /** Whether the result is to have its `successors`. */
  readonly listsSuccessors?: boolean;
}

export interface Finding {
  /** The place of its violation among the goals; 0 is the worst. */
  readonly rank: number;
  readonly added: readonly Fault[];
}

export interface JobResult {
  readonly schedules: number;
  readonly inconclusive: number;
  readonly finding: Finding | null;
  /** The added faults of the first schedule that `isDoubtful`. */
  readonly doubtful?: readonly Fault[];
  /** False if it stopped at `maxSchedules` or `MOST_CUT_SHORT` with schedules left. */
  readonly complete: boolean;
  /** How near its nearest schedule came to failing. */
  readonly danger: number;
  /** The last faults of its schedules, most promising first. */
  readonly successors: readonly Fault[];
}

/** Enough for thousands of buyers, and so a bound on what one hopeless schedule can cost. */
const EVENTS_PER_SCHEDULE = 1_000_000;
/** So many hopeless schedules in one job end the search, which would otherwise go on for days. */
const MOST_CUT_SHORT = 100;

export function rankOf({ verdict }: Outline, goals: SearchRequest["goals"]): number | undefined {
  // A deadlock is judged at the end, and a run that was cut short has not had its end.
  const counts = (kind: string): boolean => kind !== "deadlock" || verdict.doubt !== "budget";
  const rank = goals.findIndex(
    (goal) => counts(goal) && verdict.violations.some(({ kind }) => kind === goal),
  );
  return rank < 0 ? undefined : rank;
}

/** An edited script that fails may avoid a violation only by not doing its job. */
const isDoubtful = ({ verdict }: Outline): boolean =>
  verdict.doubt !== null || verdict.failedScripts.length > 0;

export const better = (a: Finding | null, b: Finding | null): Finding | null =>
  b !== null && (a === null || b.rank < a.rank) ? b : a;

/** Keeps no run once it is counted, so memory does not grow with the search. */
class Explorer {
  schedules = 0;
  inconclusive = 0;
  finding: Finding | null = null;
  doubtful?: readonly Fault[];
  complete = true;
  danger = 0;
  private cutShort = 0;

  constructor(
    private readonly job: Job,
    private readonly simulator: Simulator,
    private readonly onProgress?: (schedules: number) => void,
  ) {}

  /** Returns the faults that can follow the prefix, most promising first, unless there is no use for them. */
  tryAll(): Fault[] {
    const { prefix, size, request } = this.job;
    const run = this.simulator.run(prefix);
    if (prefix.length === size) {
      this.count(prefix, run);
      return [];
    }
    const scored: { fault: Fault; danger: number }[] = [];
    for (const [fault, next] of this.successors(prefix, run)) {
      this.count([...prefix, fault], next);
      if (this.stopped) return [];
      // Nothing follows the last fault of the largest schedules, so they need no ordering.
      if (size === request.maxFaults) continue;
      const danger = dangerOf(next);
      this.danger = Math.max(this.danger, danger);
      scored.push({ fault, danger });
    }
    return scored.sort((a, b) => b.danger - a.danger).map(({ fault }) => fault);
  }

  private get stopped(): boolean {
    return !this.complete || this.finding?.rank === 0;
  }

  private *successors(added: readonly Fault[], run: Run): Generator<[Fault, Outline]> {
    for (const longest of placementsFor(run, this.job.request)) {
      const probe = this.attempt([...added, longest]);
      yield [longest, probe];
      for (const shorter of shorterVersions(probe, this.job.request))
        yield [shorter, this.attempt([...added, shorter])];
    }
  }

  /** Only replies show that an edited script failed. */
  private attempt(added: readonly Fault[]): Outline | Run {
    const { simulator, job } = this;
    return job.request.scenario.scripts === undefined ? simulator.outline(added) : simulator.run(added);
  }

  private count(added: readonly Fault[], run: Outline | Run): void {
    if (this.schedules === this.job.maxSchedules || this.cutShort === MOST_CUT_SHORT) {
      this.complete = false;
      return;
    }
    this.schedules++;
    if (run.verdict.doubt === "budget") this.cutShort++;
    this.onProgress?.(this.schedules);
    const rank = rankOf(run, this.job.request.goals);
    if (rank !== undefined) this.finding = better(this.finding, { rank, added });
    else if (run.verdict.doubt !== null) this.inconclusive++;
    if (rank === undefined && this.doubtful === undefined && isDoubtful(run)) this.doubtful = added;
  }
}

export function explore(
  job: Job,
  interpreter?: Interpreter,
  onProgress?: (schedules: number) => void,
): JobResult {
  const simulator = new Simulator(job.request.scenario, { eventBudget: EVENTS_PER_SCHEDULE, interpreter });
  const explorer = new Explorer(job, simulator, onProgress);
  const faults = explorer.tryAll();
  const { schedules, inconclusive, finding, doubtful, complete, danger } = explorer;
  const successors = job.listsSuccessors ? faults : [];
  return { schedules, inconclusive, finding, doubtful, complete, danger, successors };
}
