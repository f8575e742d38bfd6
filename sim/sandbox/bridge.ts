// All that passes between a VM and the Node inside it, beyond the protocol. Values cross as JSON.

import type { Place } from "../trace/events";
import type { Output } from "./protocol";
import type { StopReason } from "./stop";

/** What Node asks of its VM. */
export interface HostCalls {
  /** The user's own lines on a stack, the innermost first. */
  places(stack: string): Place[];
  /** The members of one of real Node's modules or objects. See node-names.ts. */
  names(owner: string): Names | null;
  /** Bytes go one to a character. Null if there is no such algorithm here. */
  digest(algorithm: string, data: string, hmacKey: string | null): string | null;
  /** Ends the process, with the last of its outputs. */
  exit(outputs: readonly Output[]): never;
  stop(reason: StopReason, place: Place | null): never;
}

export interface Names {
  /** Functions, classes and objects, parted by spaces. */
  readonly objects: string;
  readonly primitives: string;
}

/** With no arguments, runs the promises' jobs. With one, gives the function of that script, if there is one. */
export type HostFunction = (call?: string, jsonArguments?: string) => unknown;

/** What node/main.ts gives its VM. */
export interface Guest {
  /** From an `Input` and the steady clock, as a pair, to `Output[]`. */
  receive(json: string): string;
  rejected(promise: Promise<unknown>, reason: unknown, isHandled: number): void;
  stack(): string;
  /** One 32-bit count, to which the VM adds before and after the jobs that it runs. */
  readonly jobCount: ArrayBuffer;
}
