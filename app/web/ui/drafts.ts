import { useStore } from "zustand";
import { createStore } from "zustand/vanilla";
import { type Lifetime, storedJson, tryToStore } from "./storage";

/** Of one kind. The draft that was changed longest ago goes first. */
const MOST_DRAFTS = 200;

/**
 * Work that is not part of any run or link yet, such as half-typed text. Each draft has an owner, a string that
 * names what it belongs to, and is never shown for another. `undefined` stands for no draft.
 */
export interface Drafts<Value> {
  get(owner: string): Value | undefined;
  set(owner: string, value: Value | undefined): void;
  /** `get`, as a hook. */
  use(owner: string): Value | undefined;
}

interface Options<Value> {
  /** Storage may hold anything. A draft that fails this is passed over. */
  readonly isSound: (value: unknown) => value is Value;
  readonly lifetime?: Lifetime;
}

type Entry<Value> = readonly [owner: string, value: Value];

/** Declares one kind of draft, at the top of a module. If the shape of its values changes, so must its name. */
export function createDrafts<Value>(
  kind: string,
  { isSound, lifetime = "tab" }: Options<Value>,
): Drafts<Value> {
  const key = `lockstep.drafts.${kind}`;

  function load(): Entry<Value>[] {
    const entries = storedJson(key, lifetime);
    return Array.isArray(entries)
      ? entries.filter((entry) => Array.isArray(entry) && typeof entry[0] === "string" && isSound(entry[1]))
      : [];
  }

  /** In a full storage the oldest give way, unless the newest would not fit even alone. */
  function save(entries: readonly Entry<Value>[]): void {
    const fits = (some: readonly Entry<Value>[]): boolean => tryToStore(key, JSON.stringify(some), lifetime);
    if (!entries.some((_, first) => fits(entries.slice(first)))) fits(entries.slice(0, -1));
  }

  const memory = createStore<ReadonlyMap<string, Value>>(() => new Map(load()));
  return {
    get: (owner) => memory.getState().get(owner),
    use: (owner) => useStore(memory, (drafts) => drafts.get(owner)),
    set(owner, value) {
      if (value === memory.getState().get(owner)) return;
      function changed(entries: readonly Entry<Value>[]): Entry<Value>[] {
        const others = entries.filter(([each]) => each !== owner);
        return value === undefined ? others : [...others, [owner, value] as const].slice(-MOST_DRAFTS);
      }
      // Read again, since another tab may have stored drafts of its own.
      save(changed(load()));
      memory.setState(new Map(changed([...memory.getState()])), true);
    },
  };
}

export const isText = (value: unknown): value is string => typeof value === "string";

export const isCount = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;

/** Text that is typed in place of `base`. */
export interface Rewrite {
  readonly base: string;
  readonly text: string;
}

export const isRewrite = (value: unknown): value is Rewrite =>
  isText((value as Rewrite | null)?.base) && isText((value as Rewrite).text);
