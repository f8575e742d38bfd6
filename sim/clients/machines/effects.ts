import type { AnyStateNodeConfig } from "xstate";
import type { ClientResult, Milestone } from "../../scenario/names";
import type { Setback } from "../../trace/events";
import type { Signal } from "./signals";

/** What a machine asks of the lock that it is taking or releasing. */
export type LockOperation =
  | "beginTaking"
  | "take"
  | "setExpiry"
  | "confirm"
  | "collectVotes"
  | "countVotes"
  | "checkValidity"
  | "undo"
  | "subscribe"
  | "enqueue"
  | "watch"
  | "spendRetry"
  | "backOff"
  | "awaitTurn"
  | "stopWaiting"
  | "abandon"
  | "checkRenewal"
  | "checkOwner"
  | "release"
  | "startRenewal"
  | "stopRenewal";

type ShopOperation =
  "enter" | "enterRegardless" | "readStock" | "checkStock" | "work" | "awaitCommit" | "writeStock" | "leave";
type HoldOperation = "nest" | "nested" | "unnest" | "linger";
type PulseOperation = "beat" | "rest" | "restAfterFailure" | "stop";

export type Answer = Exclude<ClientResult, "crashed" | "stuck">;

/** Machines do nothing themselves. They return these, and the engine carries them out. */
export type Effect =
  | { readonly type: ShopOperation | HoldOperation | PulseOperation; readonly params?: undefined }
  | { readonly type: "lock"; readonly params: LockOperation }
  | { readonly type: "reach"; readonly params: Milestone }
  | { readonly type: "setback"; readonly params: Setback }
  | { readonly type: "answer"; readonly params: Answer };

export const lock = (operation: LockOperation): Effect => ({ type: "lock", params: operation });
export const reach = (milestone: Milestone): Effect => ({ type: "reach", params: milestone });

export type Edge = string | { readonly target: string; readonly actions: unknown };
export type States = Record<string, AnyStateNodeConfig>;

/** A state that starts something on entry and leaves by how it turns out. */
export const step = (
  entry: Effect | readonly Effect[],
  on: Partial<Record<Signal["type"], Edge>>,
): AnyStateNodeConfig => ({ entry, on }) as AnyStateNodeConfig;
