import { OK, type Reply } from "../../../trace/protocol";
import type { Words } from "../../redis/commands/definition";
import type { Session } from "../session";
import type { SessionCommands } from "./definition";

function begin(session: Session): Reply {
  if (session.transaction !== null) return { error: "ERR MULTI calls can not be nested" };
  session.transaction = { commands: [], steps: [], isRefused: false };
  return OK;
}

function execute(session: Session): Reply {
  const { transaction } = session;
  if (transaction === null) return { error: "ERR EXEC without MULTI" };
  session.noticeExpiredWatches();
  const { hasWatchedKeyChanged } = session;
  session.endTransaction();
  if (transaction.isRefused) return { error: "EXECABORT Transaction discarded because of previous errors." };
  if (hasWatchedKeyChanged) return null;
  session.executed = transaction.commands;
  return transaction.steps.map((step) => step());
}

function discard(session: Session): Reply {
  if (session.transaction === null) return { error: "ERR DISCARD without MULTI" };
  session.endTransaction();
  return OK;
}

function watch(session: Session, words: Words): Reply {
  if (session.transaction !== null) return { error: "ERR WATCH inside MULTI is not allowed" };
  for (const key of words.slice(1)) session.watch(key);
  return OK;
}

function unwatch(session: Session): Reply {
  session.unwatch();
  return OK;
}

export const TRANSACTION_COMMANDS: SessionCommands = {
  MULTI: { arity: 1, inTransaction: "runs", run: begin },
  EXEC: { arity: 1, inTransaction: "runs", run: execute },
  DISCARD: { arity: 1, inTransaction: "runs", run: discard },
  WATCH: { arity: -2, inTransaction: "runs", run: watch },
  UNWATCH: { arity: 1, run: unwatch },
};
