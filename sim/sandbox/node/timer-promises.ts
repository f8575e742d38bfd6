import type { AbortSignal } from "./abort";
import { $await } from "./context";
import { AbortError } from "./errors";
import * as loop from "./loop";
import * as timers from "./timers";

interface Options {
  readonly signal?: AbortSignal;
}

function abortable(start: (done: () => void) => Disposable, value: unknown, { signal }: Options = {}) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw new AbortError(signal);
    const abort = (): void => {
      timer[Symbol.dispose]();
      reject(new AbortError(signal as AbortSignal));
    };
    const timer = start(() => {
      signal?.removeEventListener("abort", abort);
      resolve(value);
    });
    signal?.addEventListener("abort", abort, { once: true });
  });
}

const setTimeout = (delay?: number, value?: unknown, options?: Options): Promise<unknown> =>
  abortable((done) => timers.setTimeout(done, delay), value, options);

const setImmediate = (value?: unknown, options?: Options): Promise<unknown> =>
  abortable(loop.setImmediate, value, options);

/** Turns that pass while the reader is busy are owed to it. */
async function* setInterval(
  delay?: number,
  value?: unknown,
  { signal }: Options = {},
): AsyncGenerator<unknown> {
  if (signal?.aborted) throw new AbortError(signal);
  let owed = 0;
  let wake = (): void => {};
  const interval = timers.setInterval(() => {
    owed++;
    wake();
  }, delay);
  const end = (): void => {
    interval.close();
    signal?.removeEventListener("abort", end);
    wake();
  };
  signal?.addEventListener("abort", end);
  try {
    while (!signal?.aborted) {
      if (owed === 0) await $await(new Promise<void>((resolve) => (wake = resolve)));
      for (; owed > 0; owed--) yield value;
    }
    throw new AbortError(signal);
  } finally {
    end();
  }
}

export const timerPromises = {
  setTimeout,
  setImmediate,
  setInterval,
  scheduler: {
    wait: (delay: number, options?: Options) => setTimeout(delay, undefined, options),
    yield: () => setImmediate(),
  },
};
