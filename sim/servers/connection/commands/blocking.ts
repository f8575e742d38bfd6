import type { Command, ErrorReply, Reply } from "../../../trace/protocol";
import { keyword, type Words } from "../../redis/commands/definition";
import { qualifiedKey } from "../../redis/databases";
import { NOT_AN_INTEGER, SYNTAX, WRONG_TYPE } from "../../redis/errors";
import { parseDouble } from "../../redis/floats";
import { parseInteger } from "../../redis/integers";
import type { Collection } from "../../redis/keyspace";
import type { Popper } from "../hub";
import type { Session } from "../session";
import { Blocked, type SessionCommand, type SessionCommands } from "./definition";

const NEGATIVE_TIMEOUT: ErrorReply = { error: "ERR timeout is negative" };

function parseTimeout(word: string): number | ErrorReply {
  const seconds = parseDouble(word);
  if (seconds === undefined) return { error: "ERR timeout is not a float or out of range" };
  // Rounding to microseconds first keeps 1.1 s from becoming 1,101 ms.
  const timeoutMs = Math.ceil(Math.round(seconds * 1e6) / 1000);
  if (timeoutMs < 0) return NEGATIVE_TIMEOUT;
  return timeoutMs < 2 ** 63 ? timeoutMs : { error: "ERR timeout is out of range" };
}

/** Pops from the first of the keys that exists, or else from the first to be written. The last word is in seconds. */
function popOrBlock(
  { host, hub, db }: Session,
  words: Words,
  type: Collection,
  keys: Command,
  pop: (key: string) => Reply,
): Reply | Blocked {
  const timeoutMs = parseTimeout(words.at(-1) as string);
  if (typeof timeoutMs !== "number") return timeoutMs;

  const byName = new Map(keys.map((key) => [qualifiedKey(db, key), key]));
  for (const [name, key] of byName) {
    const found = host.typeOf(name);
    if (found !== undefined) return found === type ? pop(key) : WRONG_TYPE;
  }
  const begin: Blocked["begin"] = (end) => {
    const popper: Popper = (name) => {
      if (host.typeOf(name) === type) end(pop(byName.get(name) as string));
    };
    for (const name of byName.keys()) hub.poppers.add(name, popper);
    return () => {
      for (const name of byName.keys()) hub.poppers.delete(name, popper);
    };
  };
  return new Blocked(timeoutMs, () => null, begin);
}

const popping = (type: Collection, name: string): SessionCommand => ({
  arity: -3,
  run: (session, words) =>
    popOrBlock(session, words, type, words.slice(1, -1), (key) => [key, session.run([name, key])].flat()),
});

const move = (session: Session, words: Words, name: string): Reply | Blocked =>
  popOrBlock(session, words, "list", [words[1]], () => session.run([name, ...words.slice(1, -1)]));

function moveBetweenEnds(session: Session, words: Words): Reply | Blocked {
  const namesEnds = words.slice(3, 5).every((end) => ["LEFT", "RIGHT"].includes(keyword(end)));
  return namesEnds ? move(session, words, "LMOVE") : SYNTAX;
}

function wait({ host, writtenOffset }: Session, words: Words): Reply | Blocked {
  if (host.master !== null) return { error: "ERR WAIT cannot be used with replica instances." };
  const replicas = parseInteger(words[1]);
  const timeoutMs = parseInteger(words[2]);
  if (replicas === undefined) return NOT_AN_INTEGER;
  if (timeoutMs === undefined) return { error: "ERR timeout is not an integer or out of range" };
  if (timeoutMs < 0) return NEGATIVE_TIMEOUT;
  const count = (): number => host.acknowledgements(writtenOffset);
  if (count() >= replicas) return count();
  return new Blocked(Number(timeoutMs), count, (end) =>
    host.awaitAcknowledgements(writtenOffset, Number(replicas), () => end(count())),
  );
}

export const BLOCKING_COMMANDS: SessionCommands = {
  BLPOP: popping("list", "LPOP"),
  BRPOP: popping("list", "RPOP"),
  BZPOPMIN: popping("zset", "ZPOPMIN"),
  BZPOPMAX: popping("zset", "ZPOPMAX"),
  BLMOVE: { arity: 6, run: moveBetweenEnds },
  BRPOPLPUSH: { arity: 4, run: (session, words) => move(session, words, "RPOPLPUSH") },
  WAIT: { arity: 3, run: wait },
};
