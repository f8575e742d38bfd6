import type { Scheduler } from "../../sim/kernel/scheduler";
import type { Gate } from "../../sim/kernel/task";
import type { Remote } from "../../sim/real/remote";
import type { Simulation } from "../../sim/run/simulation";
import { NO_CAUSE } from "../../sim/trace/events";

/** Runs the engine's tasks when this computer's clock says, with what real processes do in between. */
export class RealTime {
  /** The most that a task ran after it was due. */
  lateMs = 0;
  /** What the wall clock, and so each server's, said at time 0. */
  epochMs = 0;
  private zeroMs: number | null = null;
  private wake = (): void => {};

  constructor(
    private readonly scheduler: Scheduler,
    private readonly remote: Remote,
  ) {}

  get hasBegun(): boolean {
    return this.zeroMs !== null;
  }

  /** Something has happened outside the engine. Before time 0 it is dealt with at once. */
  happen(gate: Gate | null, action: () => void): void {
    const { scheduler } = this;
    if (!this.hasBegun) return void action();
    scheduler.cause = NO_CAUSE;
    scheduler.after(Math.max(0, this.nowMs - scheduler.nowMs), gate, action);
    this.wake();
  }

  /** No other task runs until this is done. */
  errand<Result>(errand: () => Promise<Result>, then?: (result: Result) => void): void {
    this.remote.perform(this.scheduler, errand, then);
  }

  /** Starts the clock, and returns when the simulation has ended. That must always have a task to come. */
  async play(simulation: Simulation): Promise<void> {
    this.zeroMs = performance.now();
    this.epochMs = Date.now();
    while (!simulation.ended) {
      const waitMs = simulation.nextMs - this.nowMs;
      if (waitMs > 0) await this.sleep(waitMs);
      else {
        this.lateMs = Math.max(this.lateMs, -waitMs);
        simulation.advance(1);
        await this.remote.finishErrands();
      }
    }
  }

  private get nowMs(): number {
    return Math.floor(performance.now() - (this.zeroMs as number));
  }

  private async sleep(durationMs: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      timer = setTimeout(resolve, durationMs);
    });
    clearTimeout(timer);
  }
}
