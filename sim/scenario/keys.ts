/** The names that a run uses on its servers. */
export interface Keys {
  readonly lock: string;
  readonly fenceCounter: string;
  readonly queue: string;
  readonly deadlines: string;
  readonly channel: string;
  readonly stock: string;
  /** The highest fencing number, or the last reader's stamp. */
  readonly stockGuard: string;
  /** Set once a payment or a job is done. */
  readonly mark: string;
  readonly markGuard: string;
}

export const KEYS: Keys = {
  lock: "lock",
  fenceCounter: "lock:fence",
  queue: "lock:queue",
  deadlines: "lock:deadlines",
  channel: "lock:channel",
  stock: "stock",
  stockGuard: "stock:guard",
  mark: "done",
  markGuard: "done:guard",
};
