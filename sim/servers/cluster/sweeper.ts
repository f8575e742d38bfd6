import type { Scheduler } from "../../kernel/scheduler";
import type { Gate, Task } from "../../kernel/task";

/** Redis looks for keys that have run out ten times a second, at its default `hz`. */
const PERIOD_MS = 100;

/**
 * When to delete the keys that have run out and that nobody looks up. Left in place, they would come back if the
 * clock stepped back, or if a replica with a slower clock took over. It skips the ticks that would find none.
 */
export class Sweeper {
  private next: Task | null = null;

  /** `sweep` returns the last live millisecond of the next key to run out. */
  constructor(
    private readonly scheduler: Scheduler,
    private readonly gate: Gate,
    private readonly sweep: () => number,
  ) {
    this.sweepBy(scheduler.nowMs);
  }

  /** Makes sure of a sweep at the first tick after this time. */
  sweepBy(timeMs: number): void {
    const { scheduler } = this;
    const tickMs = (Math.floor(Math.max(timeMs, scheduler.nowMs) / PERIOD_MS) + 1) * PERIOD_MS;
    if (tickMs >= (this.next?.atMs ?? Infinity)) return;
    this.stop();
    this.next = scheduler.after(tickMs - scheduler.nowMs, this.gate, () => {
      this.next = null;
      this.sweepBy(this.sweep());
    });
  }

  stop(): void {
    this.scheduler.cancel(this.next);
  }
}
