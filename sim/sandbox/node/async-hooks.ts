import { type Context, current, enter, within } from "./context";
import { withGaps } from "./gaps";

type Action = (...values: unknown[]) => unknown;

function bindTo(context: Context, act: Action, self?: unknown): Action {
  return function (this: unknown, ...values) {
    return within(context, () => act.apply(self ?? this, values));
  };
}

class AsyncLocalStorage {
  /** What its store is kept under. Disabling it changes this. */
  #key = {};

  static bind = (act: Action): Action => bindTo(current(), act);

  static snapshot = (): Action => bindTo(current(), (act, ...values) => (act as Action)(...values));

  getStore(): unknown {
    return current().stores?.get(this.#key);
  }

  run(store: unknown, act: Action, ...values: unknown[]): unknown {
    return within(this.#with(store), () => act(...values));
  }

  exit(act: Action, ...values: unknown[]): unknown {
    return this.run(undefined, act, ...values);
  }

  enterWith(store: unknown): void {
    enter(this.#with(store));
  }

  disable(): void {
    this.#key = {};
  }

  #with(store: unknown): Context {
    const context = current();
    return { ...context, stores: new Map(context.stores).set(this.#key, store) };
  }
}

class AsyncResource {
  readonly #context = current();

  static bind = (act: Action, _type?: string, self?: unknown): Action => bindTo(current(), act, self);

  runInAsyncScope(act: Action, self?: unknown, ...values: unknown[]): unknown {
    return within(this.#context, () => act.apply(self, values));
  }

  bind(act: Action, self?: unknown): Action {
    return bindTo(this.#context, act, self);
  }

  emitDestroy(): this {
    return this;
  }
}

export function asyncHooks(): object {
  withGaps("AsyncLocalStorage", AsyncLocalStorage.prototype);
  withGaps("AsyncResource", AsyncResource.prototype);
  return { AsyncLocalStorage, AsyncResource };
}
