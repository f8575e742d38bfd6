import type { Violation } from "../checks/verdict";
import type { Run } from "../run";
import type { EventOf, TraceEvent } from "../trace/events";
import type { Beat, Cue } from "./beats";
import { ClientCues } from "./client-cues";
import { editedCue } from "./edited-cues";
import { faultCue } from "./fault-cues";
import type { Finding } from "./findings";
import { LockCues } from "./lock-cues";
import { StockCues } from "./stock-cues";
import type { Cause } from "./why/explain";
import { World } from "./world";

/** Past this, steps are only samples, besides the findings, their causes and the end. */
export const MAX_STEPS = 250;
/** The samples are spread evenly over the rest of the trace. */
export const MAX_SAMPLED_STEPS = 50;
/** A crowd's progress is told this many times. */
const PROGRESS_REPORTS = 4;
const BEFORE_THE_TRACE = -1;
const AFTERMATH: ReadonlySet<TraceEvent["kind"]> = new Set([
  "up",
  "queue",
  "lock",
  "leave",
  "finish",
  "milestone",
]);

/** One meaningful moment. */
export interface Step {
  /** The last trace event that has happened by this step. */
  readonly event: number;
  readonly atMs: number;
  /** The events that the step is about, as against those that merely come before it or follow from it. */
  readonly tells: readonly number[];
  /** Null when the violations, or a cause, are all there is to tell. */
  readonly beat: Beat | null;
  /** The cause of a finding, at an event that is no news in itself. */
  readonly cause?: Cause;
  readonly violations: readonly Violation[];
}

export interface Narration {
  readonly steps: readonly Step[];
  /** The sends behind the steps. */
  readonly calls: ReadonlySet<number>;
}

/** Picks the moments of a run that are worth a step, and folds the repeats. Each finding and cause gets one. */
export function narrate(run: Run, featured: ReadonlySet<string>, findings: readonly Finding[]): Narration {
  const narrator = new Narrator(run, featured, findings);
  run.trace.forEachEvent((event) => narrator.hear(event));
  return narrator;
}

class Narrator implements Narration {
  readonly steps: Step[];
  readonly calls = new Set<number>();

  readonly #run: Run;
  readonly #featured: ReadonlySet<string>;
  readonly #world: World;
  readonly #clients: ClientCues;
  readonly #locks: LockCues;
  readonly #stock: StockCues;
  readonly #firsts: ReadonlySet<Violation>;
  /** The findings' causes, by their events. */
  readonly #causes: ReadonlyMap<number, Cause>;
  /** The `once` keys used up. */
  readonly #told = new Set<string>();
  #nextViolation = 0;
  /** The send that a server last ran: the changes that follow in the trace are its doing. */
  #call = 0;
  #lastNewsMs = 0;
  /** Once the steps are samples: how many events lie between two, and where the next may be taken. */
  #sampling: { readonly stride: number; from: number } | null = null;

  constructor(run: Run, featured: ReadonlySet<string>, findings: readonly Finding[]) {
    const { scenario, trace } = run;
    this.#run = run;
    this.#featured = featured;
    this.#world = new World(run);
    this.#clients = new ClientCues(this.#world, scenario, featured);
    this.#locks = new LockCues(this.#world, run);
    this.#stock = new StockCues(this.#world, scenario);
    this.#firsts = new Set(findings.map(({ violation }) => violation));
    this.#causes = new Map(findings.flatMap(({ causes }) => causes.map((cause) => [cause.event, cause])));
    const beat: Beat = { situation: "opening", count: trace.cast.clients.length, left: scenario.shop.stock };
    this.steps = [{ event: BEFORE_THE_TRACE, atMs: 0, tells: [], beat, violations: [] }];
  }

  hear(event: TraceEvent): void {
    if (event.kind === "execute") this.#call = event.call;
    const cue = this.#cue(event);
    this.#world.apply(event);
    const all = this.#violationsAt(event);
    const inSight = all.filter((violation) => this.#isInSight(violation));
    // A step that is taken for another reason must not pass over what goes wrong in it.
    const violations = inSight.length > 0 ? inSight : all.slice(0, 1);
    if (cue !== null || event.kind === "finish") this.#lastNewsMs = event.atMs;

    if (event.kind === "end") {
      this.#end(event, violations);
    } else if (inSight.length > 0 || this.#causes.has(event.index)) {
      if (cue === null) this.#tellWithoutBeat(event, violations);
      else this.#tell(event, cue, violations, true);
    } else if (cue !== null && (cue.client === undefined || this.#featured.has(cue.client))) {
      this.#tell(event, cue, violations);
    } else {
      const news = this.#crowdNews(event);
      if (news !== null) this.#tell(event, news, violations);
      else if (cue === null && AFTERMATH.has(event.kind)) this.#absorb(event);
    }
  }

  /** Lets a step take in what directly follows from it, so that the state shown with it is whole. */
  #absorb({ index, atMs }: TraceEvent): void {
    const last = this.steps.at(-1) as Step;
    if (last.event === index - 1 && last.atMs === atMs)
      this.steps[this.steps.length - 1] = { ...last, event: index };
  }

  /** Every source hears every event, since each keeps its own notes. */
  #cue(event: TraceEvent): Cue | null {
    const ofClient = this.#clients.cue(event);
    const ofLock = this.#locks.cue(event, this.#call);
    const ofStock = this.#stock.cue(event, this.#call);
    const ofEdit = editedCue(event, this.#call, this.#world, this.#run);
    if (ofEdit !== undefined) return ofEdit;
    if (ofLock?.client !== undefined && ofLock.situation.startsWith("grant.")) {
      return { ...ofLock, calls: this.#clients.attemptOf(ofLock.client) };
    }
    if (event.kind === "notify") return this.#notice(event);
    return ofClient ?? ofLock ?? ofStock ?? faultCue(event, this.#world, this.#run);
  }

  /** The trace names only the service, so a notice is told when that is a client's own. */
  #notice({ service }: EventOf<"notify">): Cue | null {
    if (!this.#featured.has(service) || this.#world.phaseOf(service) !== "asking") return null;
    const isZooKeeper = this.#world.cast.lockServer === "zookeeper";
    return { situation: isZooKeeper ? "notify.zookeeper" : "notify.redis", group: [service] };
  }

  #violationsAt({ index }: TraceEvent): Violation[] {
    const all = this.#run.verdict.violations;
    const from = this.#nextViolation;
    while (all[this.#nextViolation]?.event === index) this.#nextViolation += 1;
    return all.slice(from, this.#nextViolation);
  }

  #isInSight(violation: Violation): boolean {
    if (this.#firsts.has(violation)) return true;
    return this.steps.length < MAX_STEPS && violation.clients.every((client) => this.#featured.has(client));
  }

  #crowdNews(event: TraceEvent): Cue | null {
    const { cast, results, sold, left } = this.#world;
    const total = cast.clients.length;
    if (total === this.#featured.size) return null;
    if (event.kind === "stock" && event.action === "sale" && left <= 0) {
      return { situation: "crowd.soldOut", count: sold, left, once: "sold out" };
    }
    const share = Math.floor((results.size * PROGRESS_REPORTS) / total);
    if (event.kind !== "finish" || share === 0 || share === PROGRESS_REPORTS) return null;
    return { situation: "crowd.progress", count: results.size, total, sold, left, once: `progress ${share}` };
  }

  #tellWithoutBeat({ index: event, atMs }: TraceEvent, violations: readonly Violation[]): void {
    const lastIndex = this.steps.length - 1;
    const last = this.steps[lastIndex] as Step;
    const cause = this.#causes.get(event);
    // A violation that a step's own consequences bring about belongs to that step.
    if (violations.length > 0 && last.atMs === atMs && last.violations.length === 0 && lastIndex > 0) {
      this.steps[lastIndex] = { ...last, event, tells: [...last.tells, event], violations };
    } else {
      this.steps.push({ event, atMs, tells: [event], beat: null, ...(cause && { cause }), violations });
    }
  }

  /** A cue that `isNeeded` is told even if it is a repeat, or there is no room. */
  #tell(
    { index: event, atMs, cause }: TraceEvent,
    cue: Cue,
    violations: readonly Violation[],
    isNeeded = false,
  ): void {
    const lastIndex = this.steps.length - 1;
    const last = this.steps[lastIndex] as Step;
    const { once, calls = [], ...beat } = cue;
    const key = once === undefined ? undefined : `${once} ${beat.client}`;
    if (last.atMs === atMs && last.beat !== null && isSameNews(last.beat, beat)) {
      const group = [...new Set([...(last.beat.group ?? []), ...(beat.group ?? [])])];
      const all = [...last.violations, ...violations];
      this.steps[lastIndex] = {
        event,
        atMs,
        tells: [...last.tells, event],
        beat: { ...beat, group },
        violations: all,
      };
    } else if (last.cause !== undefined && last.event === cause && last.atMs === atMs) {
      // A cause's own effect, such as the crash that a fault brings about, tells it better.
      const all = [...last.violations, ...violations];
      this.steps[lastIndex] = { event, atMs, tells: [...last.tells, event], beat, violations: all };
    } else {
      const isRepeat = key !== undefined && this.#told.has(key);
      if (!isNeeded && (isRepeat || !this.#hasRoom(event, atMs))) return;
      if (key !== undefined) this.#told.add(key);
      this.steps.push({ event, atMs, tells: [event], beat, violations });
    }
    for (const call of calls) this.calls.add(call);
  }

  /** The first news that finds no room is told as the start of the sampling. */
  #hasRoom(event: number, atMs: number): boolean {
    if (this.steps.length < MAX_STEPS) return true;
    if (this.#sampling === null) {
      const stride = Math.ceil((this.#run.trace.eventCount - event) / MAX_SAMPLED_STEPS);
      this.#sampling = { stride, from: event + stride };
      this.steps.push({ event, atMs, tells: [], beat: { situation: "sampling" }, violations: [] });
    }
    if (event < this.#sampling.from) return false;
    this.#sampling.from = event + this.#sampling.stride;
    return true;
  }

  #end({ index: event, atMs, why }: EventOf<"end">, violations: readonly Violation[]): void {
    const { cast, results, sold, left } = this.#world;
    const count = cast.clients.length - results.size;
    const situation = why === "budget" ? "end.budget" : count > 0 ? "end.stuck" : "end.settled";
    // Once everyone has an answer, the engine's wait for more has nothing to show.
    const isOver = situation === "end.settled" && violations.length === 0 && this.#run.verdict.doubt === null;
    const lastMs = Math.max(this.#lastNewsMs, (this.steps.at(-1) as Step).atMs);
    this.steps.push({
      event,
      atMs: isOver ? lastMs : atMs,
      tells: [event],
      beat: { situation, count, sold, left },
      violations,
    });
  }
}

/** Whether two beats differ only in their group, as when five masters do the same thing. */
function isSameNews(a: Beat, b: Beat): boolean {
  return (
    a.situation === b.situation &&
    a.group !== undefined &&
    a.otherGroup === undefined &&
    a.client === b.client &&
    a.other === b.other &&
    a.spanMs === b.spanMs
  );
}
