import { PROGRAM_LIMITS } from "./limits";

export interface Usage {
  readonly steps: number;
  readonly ms: number;
}

export interface Excess {
  readonly limit: "steps" | "memory" | "time";
  readonly maximum: number;
}

export const NO_USAGE: Usage = { steps: 0, ms: 0 };

/** Counts what a service uses, on one input and in all. This is the only place in sim that reads a real clock. */
export class Meter {
  /** Before the present input. */
  used = NO_USAGE;
  private steps = 0;
  private startMs = 0;

  constructor(private readonly nowMs = () => performance.now()) {}

  start(): void {
    this.steps = 0;
    this.startMs = this.nowMs();
  }

  /** Gives the limit that is now passed, if any. */
  count(steps: number, bytes: number): Excess | undefined {
    const { stepsAtOnce, stepsInRun, memoryBytes, msAtOnce, msInRun } = PROGRAM_LIMITS;
    this.steps += steps;
    if (this.steps > stepsAtOnce) return { limit: "steps", maximum: stepsAtOnce };
    if (this.used.steps + this.steps > stepsInRun) return { limit: "steps", maximum: stepsInRun };
    if (bytes > memoryBytes) return { limit: "memory", maximum: memoryBytes };
    const ms = this.nowMs() - this.startMs;
    if (ms > msAtOnce) return { limit: "time", maximum: msAtOnce };
    return this.used.ms + ms > msInRun ? { limit: "time", maximum: msInRun } : undefined;
  }

  finish(): void {
    this.used = { steps: this.used.steps + this.steps, ms: this.used.ms + this.nowMs() - this.startMs };
  }
}
