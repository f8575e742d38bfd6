import { buyersWith, idleFaults, type Mishap, mishapsOf } from "../../checks/mishaps";
import type { FailedScript, Verdict } from "../../checks/verdict";
import { actedOn, type Fault, type FaultKind } from "../../faults";
import { isServerName } from "../../names";
import type { Outline } from "../../run";
import type { Scenario } from "../../scenario/schema";

/** What some schedules covered, and how far they can be trusted. It holds no run, so it stays small. */
export interface Tally {
  schedules: number;
  /** Runs without the violation that proved nothing either. They are among `schedules`. */
  inconclusive: number;
  /** Those of them that no server explains by staying down, as one does that buyers wait for to the end. */
  unexplained: number;
  /** The first schedule that was inconclusive, or in which an edited script failed. */
  doubtful?: Scenario;
  /** The schedules in which an edited script failed. It may have avoided a violation only by not doing its job. */
  withFailedScript: number;
  /** The first failure of each such script. */
  readonly failedScripts: FailedScript[];
  /** What went wrong in the first schedule, which is the file as it is, and which of its faults struck nothing. */
  asWritten?: { readonly mishaps: readonly Mishap[]; readonly idleFaults: readonly number[] };
  /** Whether anyone bought, or found nothing left, with no added fault. If nobody can, finding no harm is no news. */
  servesBuyers: boolean;
  /** The schedules with a buyer that the file does not have. */
  withLaterRequest: number;
  /** The most added faults in one schedule. */
  mostFaults: number;
  /** The kinds of fault that were placed, and the names that they acted on. */
  readonly kinds: FaultKind[];
  readonly struck: string[];
}

export const emptyTally = (): Tally => ({
  schedules: 0,
  inconclusive: 0,
  unexplained: 0,
  withFailedScript: 0,
  failedScripts: [],
  servesBuyers: false,
  withLaterRequest: 0,
  mostFaults: 0,
  kinds: [],
  struck: [],
});

function include<Item>(list: Item[], items: readonly Item[], keyOf = (item: Item): unknown => item): void {
  for (const item of items) if (!list.some((other) => keyOf(other) === keyOf(item))) list.push(item);
}

const nameOf = ({ script }: FailedScript): string => script;

const isAnyoneServed = (verdict: Verdict): boolean =>
  verdict.sold > 0 || buyersWith(verdict, "sold-out").length > 0;

function endsWithServerDown({ trace }: Outline): boolean {
  const down = new Set<string>();
  for (const fact of trace.facts) {
    if (fact.kind === "down" && isServerName(fact.process)) down.add(fact.process);
    else if (fact.kind === "up") down.delete(fact.process);
    // A server that has been replaced keeps nobody waiting.
    else if (fact.kind === "failover") down.delete(fact.from);
  }
  return down.size > 0;
}

export interface Schedule {
  readonly run: Outline;
  readonly added: readonly Fault[];
  readonly hasLaterRequest: boolean;
}

export function countSchedule(
  tally: Tally,
  { run, added, hasLaterRequest }: Schedule,
  isFinding: boolean,
): void {
  const { doubt, failedScripts } = run.verdict;
  const last = added.at(-1);
  tally.schedules++;
  tally.mostFaults = Math.max(tally.mostFaults, added.length);
  if (last !== undefined) {
    include(tally.kinds, [last.type]);
    include(tally.struck, actedOn(last));
  } else {
    tally.asWritten ??= { mishaps: mishapsOf(run.verdict), idleFaults: idleFaults(run.verdict) };
    tally.servesBuyers ||= isAnyoneServed(run.verdict);
  }
  if (hasLaterRequest) tally.withLaterRequest++;
  if (failedScripts.length > 0) tally.withFailedScript++;
  include(tally.failedScripts, failedScripts, nameOf);
  if (isFinding) return;
  if (doubt !== null || failedScripts.length > 0) tally.doubtful ??= run.scenario;
  if (doubt === null) return;
  tally.inconclusive++;
  if (doubt !== "stuck" || !endsWithServerDown(run)) tally.unexplained++;
}

export function addTally(tally: Tally, more: Tally): void {
  tally.schedules += more.schedules;
  tally.inconclusive += more.inconclusive;
  tally.unexplained += more.unexplained;
  tally.doubtful ??= more.doubtful;
  tally.asWritten ??= more.asWritten;
  tally.servesBuyers ||= more.servesBuyers;
  tally.withFailedScript += more.withFailedScript;
  tally.withLaterRequest += more.withLaterRequest;
  tally.mostFaults = Math.max(tally.mostFaults, more.mostFaults);
  include(tally.failedScripts, more.failedScripts, nameOf);
  include(tally.kinds, more.kinds);
  include(tally.struck, more.struck);
}
