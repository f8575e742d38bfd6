import type { Gate } from "../../kernel/task";
import type { Command, Reply } from "../../trace/protocol";
import type { Entry } from "../redis/keyspace";
import type { Call } from "../server";

/** What connections need of the server that they lead to. */
export interface Host {
  readonly gate: Gate;
  readonly running: boolean;
  readonly uptimeMs: number;
  /** The server that this one replicates, or null on a master. */
  readonly master: { readonly name: string } | null;
  /** The replicas that are connected to it. */
  readonly followers: readonly { readonly name: string; readonly offset: number }[];
  /** How many writes it has had. */
  readonly offset: number;
  /** Runs a data command or an EVAL. All that has run since the last `complete` is one step. */
  run(command: Command, db: number): Reply;
  /** Records a call's reply and what its step changed, and sends what it published. A fault may strike here. */
  complete(call: Call, reply: Reply): void;
  /** Of the key with this qualified name, unless it has run out. */
  typeOf(key: string): Entry["type"] | undefined;
  /** How many replicas have acknowledged the writes up to this offset. */
  acknowledgements(offset: number): number;
  /** Calls back once that many have. Returns a function that ends the wait. */
  awaitAcknowledgements(offset: number, replicas: number, reached: () => void): () => void;
}
