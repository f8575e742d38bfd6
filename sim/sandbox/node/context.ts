// Carries "on whose behalf" across promises, timers and ticks, as Node's async hooks do.

import type { Place } from "../../trace/events";
import { service } from "./service";
import { placesOnStack } from "./stack";
import { isSamePlace, noteWait } from "./waits";

export interface Context {
  readonly request: number | null;
  /** The user's lines that led here, the nearest first. */
  readonly places: readonly Place[];
  /** A timer led here, so the request may well be waiting elsewhere. */
  readonly isBackground: boolean;
  /** The call of `work` led here. What was started before it, such as a renewal loop, runs beside the work. */
  readonly followsWork?: true;
  /** By AsyncLocalStorage. */
  readonly stores: ReadonlyMap<object, unknown> | undefined;
}

export const NO_CONTEXT: Context = { request: null, places: [], isBackground: false, stores: undefined };

const PLACES_KEPT = 8;
const NativePromise = Promise;
const resolved = Promise.resolve.bind(Promise);
const { then } = Promise.prototype;

/** A context lasts for one job. So a job that was given none has none, and never that of the job before. */
export const jobCount = new Int32Array(1) as Int32Array<ArrayBuffer> & { 0: number };
let active = NO_CONTEXT;
let activeJob = 0;

export const current = (): Context => (activeJob === jobCount[0] ? active : NO_CONTEXT);

export function enter(context: Context): void {
  active = context;
  activeJob = jobCount[0];
}

export function within<Result>(context: Context, act: () => Result): Result {
  const outer = current();
  enter(context);
  try {
    return act();
  } finally {
    enter(outer);
  }
}

function joined(own: readonly Place[], earlier: readonly Place[]): Place[] {
  const outer = earlier.filter((place) => !own.some((near) => isSamePlace(near, place)));
  return [...own, ...outer].slice(0, PLACES_KEPT);
}

/** The context for what is being started or awaited. */
export function capture(): Context {
  const context = activeJob === jobCount[0] ? active : NO_CONTEXT;
  if (!service.findsPlaces) return context;
  const own = placesOnStack();
  const places = own.length === 0 ? context.places : joined(own, context.places);
  if (context.request !== null && !context.isBackground)
    noteWait(context.request, places, own.length > 0 && context.followsWork === true, jobCount[0]);
  return own.length === 0 ? context : { ...context, places };
}

export const nearestPlace = (): Place | undefined => placesOnStack()[0] ?? current().places[0];

/** Stands around what is awaited. Its reaction comes just before the one that resumes the function. */
export function $await(value: unknown): unknown {
  const context = capture();
  if (context === NO_CONTEXT) return value;
  const promise = resolved(value);
  const resume = (): void => {
    active = context;
    activeJob = jobCount[0] + 1;
  };
  then.call(promise, resume, resume);
  return promise;
}

/** Stands around what `for await` goes through. */
export function $awaitEach(iterable: AsyncIterable<unknown> | Iterable<unknown>): unknown {
  const iterator =
    Symbol.asyncIterator in Object(iterable)
      ? (iterable as AsyncIterable<unknown>)[Symbol.asyncIterator]()
      : (async function* () {
          for (const item of iterable as Iterable<unknown>) yield item;
        })();
  return {
    [Symbol.asyncIterator]: () => ({
      next: () => $await(iterator.next()),
      return: iterator.return && (() => $await(iterator.return?.())),
    }),
  };
}

type Reaction = ((value: unknown) => unknown) | null | undefined;

const bound = (context: Context, react: Reaction): Reaction =>
  typeof react === "function"
    ? (value) => {
        enter(context);
        return react(value);
      }
    : react;

/** `catch`, `finally` and the combinators all go through `then`. */
export function followPromises(): void {
  Object.assign(NativePromise.prototype, {
    // biome-ignore lint/suspicious/noThenProperty: this is the promises' own.
    then(this: Promise<unknown>, onValue: Reaction, onError: Reaction) {
      const context = capture();
      if (context === NO_CONTEXT) return then.call(this, onValue, onError);
      return then.call(this, bound(context, onValue), bound(context, onError));
    },
  });
}
