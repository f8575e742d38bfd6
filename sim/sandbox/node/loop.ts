// Node's event loop, from one input to the point where nothing more can happen without another.

import { type Context, capture, current, enter } from "./context";
import { processEvents, uncaught } from "./ending";
import { checkCallback } from "./errors";
import { runJobs } from "./host";

export type Callback = (...values: never[]) => unknown;

interface Task {
  readonly context: Context;
  readonly callback: Callback;
  readonly values: readonly unknown[];
}

const NO_VALUES: readonly unknown[] = [];
const queueJob = queueMicrotask;
let ticks: Task[] = [];
let immediates: Immediate[] = [];
const unhandled = new Map<Promise<unknown>, { readonly reason: unknown; readonly context: Context }>();

export function runCallback(context: Context, callback: Callback, values = NO_VALUES, self?: unknown): void {
  enter(context);
  try {
    Reflect.apply(callback, self, values);
  } catch (error) {
    uncaught(error);
  }
}

export function nextTick(callback: Callback, ...values: unknown[]): void {
  checkCallback(callback);
  ticks.push({ context: capture(), callback, values });
}

export function microtask(callback: Callback): void {
  checkCallback(callback);
  const context = capture();
  queueJob(() => runCallback(context, callback));
}

/** The run decides how long a process lives, so whether a handle would keep it alive is only remembered. */
export class Handle {
  #hasRef = true;

  ref(): this {
    this.#hasRef = true;
    return this;
  }

  unref(): this {
    this.#hasRef = false;
    return this;
  }

  hasRef(): boolean {
    return this.#hasRef;
  }
}

class Immediate extends Handle {
  constructor(public task: Task | undefined) {
    super();
  }

  [Symbol.dispose](): void {
    clearImmediate(this);
  }
}

export function setImmediate(callback: Callback, ...values: unknown[]): Immediate {
  checkCallback(callback);
  const immediate = new Immediate({ context: capture(), callback, values });
  immediates.push(immediate);
  return immediate;
}

export function clearImmediate(immediate: unknown): void {
  if (immediate instanceof Immediate) immediate.task = undefined;
}

export function trackRejection(promise: Promise<unknown>, reason: unknown, isHandled: number): void {
  if (isHandled) unhandled.delete(promise);
  else unhandled.set(promise, { reason, context: current() });
}

function reportRejection(reason: unknown, promise: Promise<unknown>): void {
  if (!processEvents.emit("unhandledRejection", reason, promise)) uncaught(reason, "unhandledRejection");
}

/** What follows every callback: ticks, then promises' jobs, and once both are done, rejections that nobody took. */
function runTicks(): void {
  for (;;) {
    while (ticks.length > 0) {
      const due = ticks;
      ticks = [];
      for (const { context, callback, values } of due) runCallback(context, callback, values);
    }
    runJobs();
    if (ticks.length > 0) continue;
    if (unhandled.size === 0) return;
    const rejections = [...unhandled];
    unhandled.clear();
    for (const [promise, { reason, context }] of rejections)
      runCallback(context, reportRejection, [reason, promise]);
  }
}

export function runUntilIdle(): void {
  runTicks();
  while (immediates.length > 0) {
    const due = immediates;
    immediates = [];
    for (const immediate of due) {
      const { task } = immediate;
      if (task === undefined) continue;
      runCallback(task.context, task.callback, task.values, immediate);
      runTicks();
    }
  }
}
