// All that passes between a program and the run. The program is told one thing at a time, does all that it then
// can, and answers with what it did. Requests, timers and sockets go by number.

import type { Place } from "../trace/events";

/** Bytes on a socket, one character for each. */
export type Bytes = string;

/** What the program's clocks say as it is told something. */
export interface Clock {
  /** `Date.now()`. */
  readonly wallMs: number;
  /** `performance.now()`. */
  readonly steadyMs: number;
}

export type Input =
  /** Loads the module and calls its default export. The service's name is its host name, and seeds its draws. */
  | { readonly kind: "setup"; readonly service: string; readonly urls: readonly string[] }
  /** Time 0. From here draws follow the seed too. Finding places is slow, so a search goes without. */
  | { readonly kind: "begin"; readonly seed: number; readonly findsPlaces: boolean }
  | { readonly kind: "request"; readonly request: number }
  | { readonly kind: "timer"; readonly timer: number }
  | { readonly kind: "connected"; readonly socket: number }
  /** `request` is the one that these bytes answer, which callbacks then run for. */
  | { readonly kind: "data"; readonly socket: number; readonly bytes: Bytes; readonly request: number | null }
  /** The other end has closed the connection, or it was reset. */
  | { readonly kind: "closed"; readonly socket: number; readonly isReset: boolean }
  /** Asks whether the signal that was given to `work` is aborted. If so, the answer has `aborted`. */
  | { readonly kind: "check-signal"; readonly request: number }
  /** Settles the promise of `work`. It rejects with an Error that has this message, if there is one. */
  | { readonly kind: "worked"; readonly request: number; readonly failure: string | null };

export interface Origin {
  /** The request whose code, or whose promise, timer or reply, led to this. Null if that is none, or not known. */
  readonly request: number | null;
  /** The nearest line of the user's own on the stack, if places are being found. */
  readonly place?: Place;
}

/** An exception, as `String` gives it, and the nearest line of the user's own on its stack. */
export interface Thrown {
  readonly text: string;
  readonly place?: Place;
}

export type Output =
  /** The default export has given its function. */
  | { readonly kind: "ready" }
  /** An interval asks again each time that it fires. Immediates and ticks are over before the program answers. */
  | (Origin & {
      readonly kind: "set-timer";
      readonly timer: number;
      readonly delayMs: number;
      readonly repeats: boolean;
    })
  | { readonly kind: "clear-timer"; readonly timer: number }
  | { readonly kind: "connect"; readonly socket: number; readonly host: string; readonly port: number }
  | (Origin & { readonly kind: "write"; readonly socket: number; readonly bytes: Bytes })
  /** After what it has written. The socket tells of its own closing, and hears no more. */
  | { readonly kind: "close"; readonly socket: number }
  /** The request's own code now waits at this line. Only if places are being found. */
  | { readonly kind: "await"; readonly request: number; readonly place: Place }
  | { readonly kind: "work"; readonly request: number; readonly fence?: number; readonly hasSignal: boolean }
  | { readonly kind: "aborted"; readonly request: number }
  /** The promise that the request's function returned has settled. */
  | { readonly kind: "settled"; readonly request: number; readonly thrown?: Thrown }
  | (Origin & { readonly kind: "log"; readonly text: string })
  /** The process is over: an uncaught exception, an unhandled rejection, or `process.exit`. Always last. */
  | { readonly kind: "exit"; readonly thrown: Thrown };
