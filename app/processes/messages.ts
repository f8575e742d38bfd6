// All that passes between a run and a service's Node process, as lines of JSON.

import type { Input, Output } from "../../sim/sandbox/protocol";

/** What the process is told. It reads these when its event loop comes round. */
export type Order =
  | Extract<Input, { kind: "request" | "worked" | "check-signal" | "connected" }>
  | { readonly kind: "clock"; readonly skewMs: number }
  | { readonly kind: "ping" };

/** What it tells the run. It then does nothing until it has the receipt, so a fault can strike at just that point. */
export type Report =
  | Extract<Output, { kind: "ready" | "work" | "settled" }>
  | { readonly kind: "signal"; readonly request: number; readonly isAborted: boolean }
  /** `master` is the index of the one that the address leads to. */
  | { readonly kind: "connect"; readonly socket: number; readonly master: number }
  | { readonly kind: "uncaught"; readonly text: string }
  | { readonly kind: "refused"; readonly feature: string }
  | { readonly kind: "work-called-twice" | "pong" };

export interface Receipt {
  /** How far its wall clock is ahead. */
  readonly skewMs: number;
  /** For a `connect`, where the relay listens. */
  readonly port?: number;
}
