// The port, with what Node has added since.

import { EventEmitter } from "events/";
import type { AbortSignal, EventTarget } from "./abort";
import { AbortError } from "./errors";
import { unmodelled } from "./gaps";

type Listener = (...values: unknown[]) => void;

function listen(source: EventEmitter | EventTarget, type: string, listener: Listener): () => void {
  if ("on" in source) {
    source.on(type, listener);
    return () => source.removeListener(type, listener);
  }
  source.addEventListener(type, listener);
  return () => source.removeEventListener(type, listener);
}

function once(source: EventEmitter | EventTarget, type: string, { signal }: { signal?: AbortSignal } = {}) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw new AbortError(signal);
    const removals: (() => void)[] = [];
    const settleOn = (from: EventEmitter | EventTarget, event: string, settle: Listener): void => {
      const listener: Listener = (...values) => {
        for (const remove of removals) remove();
        settle(...values);
      };
      removals.push(listen(from, event, listener));
    };
    settleOn(source, type, (...values) => resolve(values));
    if (type !== "error" && "on" in source) settleOn(source, "error", reject);
    if (signal) settleOn(signal, "abort", () => reject(new AbortError(signal)));
  });
}

const Checked = new Proxy(EventEmitter, {
  construct(target, values, subclass) {
    if (values[0]?.captureRejections) unmodelled("events with captureRejections");
    return Reflect.construct(target, values, subclass);
  },
});

export const events = Object.assign(Checked, {
  EventEmitter: Checked,
  once,
  captureRejectionSymbol: Symbol.for("nodejs.rejection"),
  /** The limit decides only whether there is a warning. */
  setMaxListeners(): void {},
  addAbortListener: (signal: AbortSignal, listener: Listener): Disposable => ({
    [Symbol.dispose]: listen(signal, "abort", listener),
  }),
});
