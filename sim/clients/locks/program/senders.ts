import { keyword } from "../../../servers/redis/commands/definition";
import type { Command } from "../../../trace/protocol";
import type { Request } from "./request";

/** Whom a command is sent for. */
export interface Sender {
  /** Null before the service's first request. */
  readonly request: Request | null;
  /** Otherwise it is a guess, and no verdict may rest on it. */
  readonly isSure: boolean;
  /** The earlier `send` that this repeats. */
  readonly repeats?: number;
}

/** A client library sends these for itself, whichever request made it connect. */
const HANDSHAKE = new Set(["HELLO", "AUTH", "CLIENT", "INFO", "SELECT"]);

export const isHandshake = ([name = ""]: Command): boolean => HANDSHAKE.has(keyword(name));

const isSame = (one: Command, other: Command): boolean =>
  one.length === other.length && one.every((word, at) => word === other[at]);

interface Unanswered {
  readonly index: number;
  readonly command: Command;
  readonly sender: Sender;
}

/** The requests of a service share its connections, and a library that reconnects sends for all of them. */
export class Senders {
  private readonly unanswered: Unanswered[] = [];

  constructor(private readonly requests: readonly Request[]) {}

  /** `origin` is the request in whose async context it was written, if any. */
  of(command: Command, origin: Request | null): Sender {
    const { unanswered, requests } = this;
    const earlier = unanswered.findIndex(
      (call) => isSame(call.command, command) && (origin === null || requests.length === 1),
    );
    if (earlier >= 0) {
      const [{ index, sender }] = unanswered.splice(earlier, 1) as [Unanswered];
      return { request: sender.request, isSure: sender.isSure, repeats: index };
    }
    if (origin !== null) return { request: origin, isSure: true };
    const open = requests.filter(({ isSettled }) => !isSettled);
    const request = open[0] ?? requests.at(-1) ?? null;
    return { request, isSure: open.length === 1 || requests.length === 1 };
  }

  /** These had no answer when their connection was lost. */
  onLost(calls: readonly Unanswered[]): void {
    this.unanswered.push(...calls.filter(({ command }) => !isHandshake(command)));
  }
}
