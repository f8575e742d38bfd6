import type { Command, ErrorReply, Reply } from "../../trace/protocol";
import { unmodelled } from "../lua/stop";
import { findCommand } from "../redis/commands";
import { keyword, type Words } from "../redis/commands/definition";
import { wrongArity } from "../redis/errors";
import { isRealCommand } from "../redis/real-commands";
import { bytesOf, textOf } from "../redis/text";
import { BLOCKING_COMMANDS } from "./commands/blocking";
import { Blocked, type SessionCommand } from "./commands/definition";
import { HANDSHAKE_COMMANDS } from "./commands/handshake";
import { PUBSUB_COMMANDS } from "./commands/pubsub";
import { SCRIPT_COMMANDS } from "./commands/scripts";
import { SERVER_COMMANDS } from "./commands/server";
import { TRANSACTION_COMMANDS } from "./commands/transactions";
import type { Session } from "./session";

export const SESSION_COMMANDS: ReadonlyMap<string, SessionCommand> = new Map(
  [
    HANDSHAKE_COMMANDS,
    SERVER_COMMANDS,
    SCRIPT_COMMANDS,
    TRANSACTION_COMMANDS,
    PUBSUB_COMMANDS,
    BLOCKING_COMMANDS,
  ].flatMap(Object.entries),
);

/** The commands that have subcommands, with those that Redis or Valkey has and the model lacks. */
const CONTAINERS: ReadonlyMap<string, string> = new Map([
  [
    "CLIENT",
    "CACHING CAPA GETREDIR HELP IMPORT-SOURCE INFO KILL LIST NO-EVICT NO-TOUCH PAUSE REPLY TRACKING TRACKINGINFO UNBLOCK UNPAUSE",
  ],
  ["CONFIG", "GET HELP RESETSTAT REWRITE SET"],
  ["PUBSUB", "CHANNELS HELP SHARDCHANNELS SHARDNUMSUB"],
  ["SCRIPT", "DEBUG HELP KILL SHOW"],
]);

const QUEUED: Reply = { status: "QUEUED" };
const MOST_QUOTED_BYTES = 128;

const runOnData: SessionCommand["run"] = (session, words) => session.run(words);

/** Redis quotes a word as a C string, which ends at a zero byte. */
const quoted = (word: string, room = MOST_QUOTED_BYTES): string =>
  `'${bytesOf(word).split("\0", 1).join().slice(0, room)}'`;

function unknownCommand([name = "", ...words]: Command): ErrorReply {
  let listed = "";
  for (const word of words)
    if (listed.length < MOST_QUOTED_BYTES) listed += `${quoted(word, MOST_QUOTED_BYTES - listed.length)} `;
  return { error: textOf(`ERR unknown command ${quoted(name)}, with args beginning with: ${listed}`) };
}

function fullNameOf([first = "", second]: Command): string {
  const name = keyword(first);
  return CONTAINERS.has(name) && second !== undefined ? `${name}|${keyword(second)}` : name;
}

function lookUp(name: string, command: Command): SessionCommand | ErrorReply {
  const own = SESSION_COMMANDS.get(name);
  if (own !== undefined && !command[0]?.includes("|")) return own;
  const data = findCommand(name);
  if (data !== undefined) return { arity: data.arity, run: runOnData };

  const [first = "", second = ""] = command.map(keyword);
  const lacking = CONTAINERS.get(first)?.split(" ");
  if (lacking === undefined) {
    if (isRealCommand(first)) throw unmodelled(first);
    return unknownCommand(command);
  }
  if (command.length === 1) return wrongArity(first);
  if (lacking.includes(second)) throw unmodelled(`${first} ${second}`);
  return { error: textOf(`ERR unknown subcommand ${quoted(command[1] as string)}. Try ${first} HELP.`) };
}

/** Why Redis would neither run nor queue a command that it knows, if so. */
function objection(
  session: Session,
  name: string,
  found: SessionCommand,
  { length }: Command,
): ErrorReply | null {
  if (found.arity < 0 ? length < -found.arity : length !== found.arity) return wrongArity(name);
  if (!session.isOnlySubscriber || found.isForSubscribers) return null;
  return {
    error: `ERR Can't execute '${name.toLowerCase()}': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET are allowed in this context`,
  };
}

function refuse(session: Session, name: string, refusal: ErrorReply): ErrorReply {
  if (session.transaction !== null) session.transaction.isRefused = true;
  if (name !== "EXEC") return refusal;
  session.endTransaction();
  return { error: `EXECABORT Transaction discarded because of: ${refusal.error.replace(/^ERR /, "")}` };
}

/** Refuses, queues or runs a command, as the state of its connection has it. */
export function dispatch(session: Session, command: Command): Reply | Blocked {
  const name = fullNameOf(command);
  const found = lookUp(name, command);
  if ("error" in found) return refuse(session, name, found);
  const refusal = objection(session, name, found, command);
  if (refusal !== null) return refuse(session, name, refusal);

  const { transaction } = session;
  if (transaction === null || found.inTransaction === "runs") return found.run(session, command as Words);
  if (found.inTransaction === "unmodelled") throw unmodelled(`${name} after MULTI`);
  transaction.commands.push(command);
  transaction.steps.push(() => {
    const outcome = found.run(session, command as Words);
    return outcome instanceof Blocked ? outcome.atTimeout() : outcome;
  });
  return QUEUED;
}
