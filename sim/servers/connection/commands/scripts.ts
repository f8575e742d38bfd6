import { type ErrorReply, OK, type Reply } from "../../../trace/protocol";
import { keyword, type Words } from "../../redis/commands/definition";
import { compileError, keyCountError } from "../../redis/scripts";
import type { Session } from "../session";
import type { SessionCommands } from "./definition";

const NO_SCRIPT: ErrorReply = { error: "NOSCRIPT No matching script. Please use EVAL." };
const SHA1_LENGTH = 40;

const load = ({ hub }: Session, source: string): string | ErrorReply =>
  compileError(source) ?? hub.scripts.add(source);

function evaluate(session: Session, words: Words): Reply {
  const loaded = keyCountError(words) ?? load(session, words[1]);
  return typeof loaded === "string" ? session.run(words) : loaded;
}

/** It runs as an EVAL, so that a replica or a restarted server can replay it without having the script. */
function evaluateCached(session: Session, words: Words): Reply {
  if (words[1].length !== SHA1_LENGTH) return NO_SCRIPT;
  const source = session.hub.scripts.find(words[1]);
  if (source === undefined) return keyCountError(words) ?? NO_SCRIPT;
  return session.run(["EVAL", source, ...words.slice(2)]);
}

const exist = ({ hub }: Session, words: Words): Reply =>
  words.slice(2).map((sha1) => Number(hub.scripts.find(sha1) !== undefined));

function flush({ hub }: Session, words: Words): Reply {
  if (words.length > 3 || !["SYNC", "ASYNC"].includes(keyword(words[2] ?? "SYNC")))
    return { error: "ERR SCRIPT FLUSH only support SYNC|ASYNC option" };
  hub.scripts.clear();
  return OK;
}

export const SCRIPT_COMMANDS: SessionCommands = {
  EVAL: { arity: -3, run: evaluate },
  EVALSHA: { arity: -3, run: evaluateCached },
  "SCRIPT|LOAD": { arity: 3, run: (session, words) => load(session, words[2]) },
  "SCRIPT|EXISTS": { arity: -3, run: exist },
  "SCRIPT|FLUSH": { arity: -2, run: flush },
};
