import type { Preset } from "../../names";
import type { Scenario } from "../../scenario/schema";

/** A log-normal length of time, by two figures that monitoring gives. */
export interface Spread {
  readonly medianMs: number;
  readonly p99Ms: number;
}

/** The user's own numbers. Every buyer is served by a process of its own, which the rates are for. */
export interface Conditions {
  readonly buyers: number;
  readonly buyersPerSecond: number;
  readonly work: Spread;
  readonly pausesPerHour: number;
  readonly pause: Spread;
  readonly crashesPerHour: number;
  /** Of the lock's first server. It fails at most once in a sale, and stays down. */
  readonly failoversPerHour: number;
  readonly replicationMs: number;
}

/** The settings that can be varied, and the section of a scenario that each is in. */
export const VARIABLES = {
  ttlMs: "lock",
  retryMs: "lock",
  timeoutMs: "lock",
  maxWaitMs: "lock",
  replicationMs: "redis",
  failoverMs: "redis",
} as const;
export type Variable = keyof typeof VARIABLES;

export interface SweepRequest {
  /** Gives the seed, and the settings of the lock, shop, network and Redis. Its clients and faults are not used. */
  readonly scenario: Scenario;
  readonly conditions: Conditions;
  readonly locks: readonly Preset[];
  readonly variable: Variable;
  readonly values: readonly number[];
  /** Sales for each lock and value. Sale n has the same buyers and faults at every point. */
  readonly sales: number;
}

/** One lock at one value. */
export interface Setting {
  readonly lock: Preset;
  readonly value: number;
}

export const SWEEP_DEFAULTS = {
  conditions: {
    buyers: 10,
    buyersPerSecond: 5,
    work: { medianMs: 100, p99Ms: 800 },
    pausesPerHour: 120,
    pause: { medianMs: 300, p99Ms: 4000 },
    crashesPerHour: 20,
    failoversPerHour: 2,
    replicationMs: 5,
  },
  locks: ["token-lua", "watchdog", "zookeeper"],
  variable: "ttlMs",
  values: [250, 500, 1000, 2000, 4000],
  sales: 1000,
} as const satisfies Omit<SweepRequest, "scenario">;

export const SWEEP_LIMITS = { locks: 6, buyers: 200, perHour: 36_000, values: 20, sales: 1_000_000 } as const;

const { work, pause, ...plainNumbers } = SWEEP_DEFAULTS.conditions;

/** The defaults of the numbers that a user gives, each under one name. */
export const USUAL_NUMBERS = {
  sales: SWEEP_DEFAULTS.sales,
  workMedianMs: work.medianMs,
  workP99Ms: work.p99Ms,
  pauseMedianMs: pause.medianMs,
  pauseP99Ms: pause.p99Ms,
  ...plainNumbers,
};
export type SweepNumber = keyof typeof USUAL_NUMBERS;
