import { type Context, capture } from "./context";
import { checkCallback } from "./errors";
import { outputs } from "./host";
import { type Callback, Handle, runCallback } from "./loop";

const LONGEST_MS = 2 ** 31 - 1;

/** By the number under which the run knows each. A timer gets a new one each time that it is set. */
const pending = new Map<number, Timeout>();
/** Those that the program has turned into numbers. */
const numbered = new Map<number, Timeout>();
let timerCount = 0;

export class Timeout extends Handle {
  readonly _idleTimeout: number;
  _destroyed = false;
  readonly #id = timerCount + 1;
  readonly #callback: Callback;
  readonly #values: readonly unknown[];
  readonly #repeats: boolean;
  readonly #context: Context;
  #timer = 0;
  #isCleared = false;

  constructor(callback: Callback, delay: unknown, values: readonly unknown[], repeats: boolean) {
    super();
    checkCallback(callback);
    const delayMs = (delay as number) * 1;
    this._idleTimeout = delayMs >= 1 && delayMs <= LONGEST_MS ? Math.trunc(delayMs) : 1;
    this.#callback = callback;
    this.#values = values;
    this.#repeats = repeats;
    const { request, places, stores } = capture();
    this.#context = { request, places, isBackground: true, stores };
    this.refresh();
  }

  static fire(timer: number): void {
    const timeout = pending.get(timer);
    if (timeout === undefined) return;
    pending.delete(timer);
    runCallback(timeout.#context, timeout.#callback, timeout.#values, timeout);
    if (timeout.#repeats) timeout.refresh();
    timeout._destroyed = !pending.has(timeout.#timer);
  }

  refresh(): this {
    if (this.#isCleared) return this;
    this.#cancel();
    const timer = ++timerCount;
    this.#timer = timer;
    this._destroyed = false;
    pending.set(timer, this);
    const { request, places } = this.#context;
    const [delayMs, repeats] = [this._idleTimeout, this.#repeats];
    outputs.push({ kind: "set-timer", timer, delayMs, repeats, request, place: places[0] });
    return this;
  }

  close(): this {
    this.#isCleared = true;
    this._destroyed = true;
    numbered.delete(this.#id);
    this.#cancel();
    return this;
  }

  [Symbol.toPrimitive](): number {
    numbered.set(this.#id, this);
    return this.#id;
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #cancel(): void {
    if (pending.delete(this.#timer)) outputs.push({ kind: "clear-timer", timer: this.#timer });
  }
}

export const setTimeout = (callback: Callback, delay?: unknown, ...values: unknown[]): Timeout =>
  new Timeout(callback, delay, values, false);

export const setInterval = (callback: Callback, delay?: unknown, ...values: unknown[]): Timeout =>
  new Timeout(callback, delay, values, true);

export function clearTimeout(timeout: unknown): void {
  if (timeout instanceof Timeout) timeout.close();
  else if (typeof timeout === "number" || typeof timeout === "string") numbered.get(Number(timeout))?.close();
}
