// What a user's program is given, and gives back.

export interface SetupContext {
  /** An address for each master. */
  readonly urls: [string, ...string[]];
}

export interface WorkOptions {
  /** The work looks at it once, just before it writes, and fails if it is aborted. */
  readonly signal?: { readonly aborted: boolean };
  /** A fencing number for the store. */
  readonly fence?: number;
}

/** What the lock guards. Call it once at most. It rejects if the work throws, is fenced or fails. */
export interface Work {
  (options?: WorkOptions): Promise<void>;
  /** It can be handed to a library as it is, since it ignores any other argument. */
  (...ignored: unknown[]): Promise<void>;
}

/** Called once for each request. A request that never calls `work` is `busy`. */
export type Handler = (work: Work) => unknown;

/** A program's default export, which is called once for each service. */
export type Setup = (context: SetupContext) => Handler | Promise<Handler>;
