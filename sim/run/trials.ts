import { type Profile, UNKNOWN_LOCK } from "../clients/locks/program/profile";
import type { Fault } from "../faults";
import { type Milestone, masterName } from "../names";
import { DEFAULTS } from "../scenario/defaults.static";
import { LIMITS } from "../scenario/limits";
import { masterCountOf } from "../scenario/recipes";
import type { Scenario } from "../scenario/schema";
import type { Trace } from "../trace/events";
import { setupOf } from "./setup";
import { Simulation } from "./simulation";
import { World } from "./world";

export const HOLDER = "holder";
export const RIVAL = "rival";

const EVENTS_IN_A_TRIAL = 20_000;
/** Long enough for a release that nobody awaits. */
const AFTERMATH_MS = 100;
const LONGEST_REQUEST_MS = 60_000;

export interface Contest {
  /** The keys to follow as locks. */
  readonly keys: readonly string[];
  /** Whether those are then taken from the holder. */
  readonly evicts?: boolean;
  /** Where the holder freezes for good. */
  readonly freezesAt?: Milestone;
  readonly rivalStartMs: number;
  readonly patienceMs: number;
}

/** Small runs of a scenario's program, on its first two services, that show how its lock works. */
export class Trials {
  constructor(
    private readonly scenario: Scenario,
    private readonly services: readonly [string, string],
  ) {}

  /** One request from start to end, with every key followed. */
  alone(): Trace {
    let untilMs = LONGEST_REQUEST_MS;
    return this.play({ ...UNKNOWN_LOCK, followsAll: true }, [], null, (facts, nextMs) => {
      const last = facts.at(-1);
      if (last?.kind === "milestone" && last.milestone === "done") untilMs = last.atMs + AFTERMATH_MS;
      return nextMs > untilMs;
    });
  }

  /** A rival tries for the lock while its holder is frozen. It ends once the rival is inside. */
  contest({ keys, evicts, freezesAt = "acquired", rivalStartMs, patienceMs }: Contest): Trace {
    const when = { client: HOLDER, reaches: freezesAt, afterMs: 0 };
    const masters = Array.from({ length: evicts ? masterCountOf(this.scenario.lock) : 0 }, (_, at) =>
      masterName(at),
    );
    const faults: Fault[] = [
      { type: "pause", target: HOLDER, durationMs: LIMITS.timeMs, when },
      ...masters.map((target): Fault => ({ type: "evict", target, when })),
    ];
    return this.play({ ...UNKNOWN_LOCK, keys }, faults, rivalStartMs, (facts, nextMs) => {
      const last = facts.at(-1);
      const isInside = last?.kind === "milestone" && last.client === RIVAL && last.milestone === "acquired";
      return isInside || nextMs > rivalStartMs + patienceMs;
    });
  }

  private play(
    profile: Profile,
    faults: Fault[],
    rivalStartMs: number | null,
    isOver: (facts: Trace["facts"], nextMs: number) => boolean,
  ): Trace {
    const { scenario, services } = this;
    const { preset, nodes } = scenario.lock;
    const trial: Scenario = {
      version: scenario.version,
      seed: 1,
      program: scenario.program,
      clients: [
        { id: HOLDER, service: services[0], startMs: 0 },
        ...(rivalStartMs === null ? [] : [{ id: RIVAL, service: services[1], startMs: rivalStartMs }]),
      ],
      workload: DEFAULTS.workload,
      shop: { ...DEFAULTS.shop, workMs: 1 },
      network: { latencyMs: 1, jitterMs: 0 },
      redis: { ...DEFAULTS.redis, replicas: scenario.redis.replicas, replicationMs: 1 },
      lock: { ...DEFAULTS.lock, preset, nodes },
      faults,
    };
    const simulation = new Simulation(new World(setupOf(trial, profile), faults, {}), EVENTS_IN_A_TRIAL);
    const { facts } = simulation.trace;
    while (!simulation.ended && !isOver(facts, simulation.nextMs)) simulation.advance(1);
    return simulation.trace;
  }
}
