import { nextTick } from "./loop";
import { service } from "./service";
import { setTimeout } from "./timers";

type Listener = ((event: Event) => void) | { handleEvent(event: Event): void };

export class Event {
  target: EventTarget | null = null;
  currentTarget: EventTarget | null = null;
  defaultPrevented = false;
  cancelBubble = false;
  readonly cancelable: boolean;
  readonly timeStamp = service.steadyMs;

  constructor(
    readonly type: string,
    options?: { cancelable?: boolean },
  ) {
    this.cancelable = Boolean(options?.cancelable);
  }

  preventDefault(): void {
    this.defaultPrevented = this.cancelable;
  }

  stopPropagation(): void {}

  stopImmediatePropagation(): void {
    this.cancelBubble = true;
  }
}

export class CustomEvent extends Event {
  readonly detail: unknown;

  constructor(type: string, options?: { cancelable?: boolean; detail?: unknown }) {
    super(type, options);
    this.detail = options?.detail ?? null;
  }
}

export class EventTarget {
  /** By type, with whether each is called only once. */
  readonly #listeners = new Map<string, Map<Listener, boolean>>();

  addEventListener(
    type: string,
    listener: Listener,
    options?: { once?: boolean; signal?: AbortSignal },
  ): void {
    const listeners = this.#listeners.get(type) ?? new Map();
    if (!listener || listeners.has(listener) || options?.signal?.aborted) return;
    this.#listeners.set(type, listeners.set(listener, Boolean(options?.once)));
    options?.signal?.addEventListener("abort", () => this.removeEventListener(type, listener));
  }

  removeEventListener(type: string, listener: Listener): void {
    this.#listeners.get(type)?.delete(listener);
  }

  dispatchEvent(event: Event): boolean {
    event.target = this;
    event.currentTarget = this;
    const listeners = this.#listeners.get(event.type);
    for (const [listener, isOnce] of [...(listeners ?? [])]) {
      if (event.cancelBubble || !listeners?.has(listener)) continue;
      if (isOnce) listeners.delete(listener);
      try {
        if (typeof listener === "function") listener.call(this, event);
        else listener.handleEvent(event);
      } catch (error) {
        // Node keeps a listener's exception from whoever sent the event, and leaves it uncaught.
        nextTick(() => {
          throw error;
        });
      }
    }
    return !event.defaultPrevented;
  }
}

const plainReason = (): Error => new DOMException("This operation was aborted", "AbortError");

function abort(signal: AbortSignal, reason: unknown): void {
  if (signal.aborted) return;
  signal.aborted = true;
  signal.reason = reason;
  signal.dispatchEvent(new Event("abort"));
}

export class AbortSignal extends EventTarget {
  aborted = false;
  reason: unknown;
  #onabort: ((event: Event) => void) | null = null;

  static abort(reason: unknown = plainReason()): AbortSignal {
    const signal = new AbortSignal();
    abort(signal, reason);
    return signal;
  }

  static timeout(delayMs: number): AbortSignal {
    const signal = new AbortSignal();
    const message = "The operation was aborted due to timeout";
    setTimeout(() => abort(signal, new DOMException(message, "TimeoutError")), delayMs);
    return signal;
  }

  static any(sources: Iterable<AbortSignal>): AbortSignal {
    const signal = new AbortSignal();
    for (const source of sources) {
      if (source.aborted) abort(signal, source.reason);
      else source.addEventListener("abort", () => abort(signal, source.reason), { signal });
    }
    return signal;
  }

  get onabort(): ((event: Event) => void) | null {
    return this.#onabort;
  }

  set onabort(listener) {
    if (this.#onabort) this.removeEventListener("abort", this.#onabort);
    this.#onabort = listener;
    if (listener) this.addEventListener("abort", listener);
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }
}

export class AbortController {
  readonly signal = new AbortSignal();

  abort(reason: unknown = plainReason()): void {
    abort(this.signal, reason);
  }
}
