import type { Kernel } from "../../../kernel/kernel";
import type { Gate, Task } from "../../../kernel/task";
import type { Output } from "../../../sandbox/protocol";

export type Timer = Extract<Output, { kind: "set-timer" }>;

/** The timeouts and intervals of one service. */
export class Timers {
  private readonly pending = new Map<number, { readonly timer: Timer; readonly task: Task }>();

  constructor(
    private readonly kernel: Kernel,
    private readonly gate: Gate,
    private readonly onFire: (timer: Timer, setAtMs: number) => void,
  ) {}

  /** Each with the time that it has left. */
  get remaining(): Timer[] {
    const { nowMs } = this.kernel.scheduler;
    return [...this.pending.values()].map(({ timer, task }) => ({ ...timer, delayMs: task.atMs - nowMs }));
  }

  set(timer: Timer): void {
    const { scheduler } = this.kernel;
    const setAtMs = scheduler.nowMs;
    this.clear(timer.timer);
    const task = scheduler.after(Math.ceil(timer.delayMs), this.gate, () => {
      this.pending.delete(timer.timer);
      this.onFire(timer, setAtMs);
    });
    this.pending.set(timer.timer, { timer, task });
  }

  clear(timer: number): void {
    this.kernel.scheduler.cancel(this.pending.get(timer)?.task ?? null);
    this.pending.delete(timer);
  }
}
