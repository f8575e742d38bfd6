import type { Reply } from "../../../trace/protocol";
import type { Words } from "../../redis/commands/definition";
import type { Session } from "../session";

/** A command that has no reply yet. */
export class Blocked {
  constructor(
    /** Zero stands for no timeout. */
    readonly timeoutMs: number,
    /** Its reply when time is up, and in a transaction, where nothing blocks. */
    readonly atTimeout: () => Reply,
    /** Starts to wait, and returns a function that stops. `end` is for a later step to call. */
    readonly begin: (end: (reply: Reply) => void) => () => void,
  ) {}
}

/** A command that needs more than the data: its connection, or the server's others. */
export interface SessionCommand {
  /** As for a data command. A subcommand counts its container's name too. */
  readonly arity: number;
  /** After MULTI it runs at once, or stops the run. Any other command is queued. */
  readonly inTransaction?: "runs" | "unmodelled";
  /** A RESP2 connection with subscriptions may send it. */
  readonly isForSubscribers?: true;
  run(session: Session, words: Words): Reply | Blocked;
}

/** By name. That of a subcommand is like CLIENT|ID. */
export type SessionCommands = Readonly<Record<string, SessionCommand>>;
