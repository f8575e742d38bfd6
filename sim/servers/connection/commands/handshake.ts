import { type ErrorReply, isError, OK, type Reply } from "../../../trace/protocol";
import { keyword, type Words } from "../../redis/commands/definition";
import { parseDatabase } from "../../redis/databases";
import { SYNTAX } from "../../redis/errors";
import { parseInteger } from "../../redis/integers";
import type { Session } from "../session";
import type { SessionCommands } from "./definition";
import { REDIS_VERSION } from "./server";

const NO_PASSWORD: ErrorReply = {
  error:
    "ERR AUTH <password> called without any password configured for the default user. Are you sure your configuration is correct?",
};
const WRONG_USER: ErrorReply = { error: "WRONGPASS invalid username-password pair or user is disabled." };

const isPrintable = (text: string): boolean => /^[!-~]*$/.test(text);
const unprintable = (what: string): ErrorReply => ({
  error: `ERR ${what} cannot contain spaces, newlines or special characters.`,
});

/** The server has only its default user, who needs no password and so takes any. */
const logIn = (user: string): Reply => (user === "default" ? OK : WRONG_USER);

function authenticate(words: Words): Reply {
  if (words.length > 3) return SYNTAX;
  return words.length === 2 ? NO_PASSWORD : logIn(words[1]);
}

function setName(session: Session, name: string): Reply {
  if (!isPrintable(name)) return unprintable("Client names");
  session.name = name === "" ? null : name;
  return OK;
}

/** Only CLIENT INFO and CLIENT LIST could read it back. */
function setInfo(words: Words): Reply {
  if (!["LIB-NAME", "LIB-VER"].includes(keyword(words[2])))
    return { error: `ERR Unrecognized option '${words[2]}'` };
  return isPrintable(words[3]) ? OK : unprintable(words[2]);
}

function hello(session: Session, words: Words): Reply {
  const protocol = words.length > 1 ? parseInteger(words[1]) : session.protocol;
  if (protocol === undefined) return { error: "ERR Protocol version is not an integer or out of range" };
  if (protocol !== 2 && protocol !== 3) return { error: "NOPROTO unsupported protocol version" };

  let user = "default";
  let name = session.name ?? "";
  for (let at = 2; at < words.length; at += 2) {
    const [option = "", value = ""] = words.slice(at);
    const following = words.length - at - 1;
    if (keyword(option) === "AUTH" && following >= 2) {
      user = value;
      at++;
    } else if (keyword(option) === "SETNAME" && following >= 1) {
      if (!isPrintable(value)) return unprintable("Client names");
      name = value;
    } else return { error: `ERR Syntax error in HELLO option '${option}'` };
  }
  const login = logIn(user);
  if (isError(login)) return login;

  setName(session, name);
  session.protocol = protocol;
  return Object.entries({
    server: "redis",
    version: REDIS_VERSION,
    proto: protocol,
    id: session.id,
    mode: "standalone",
    role: session.host.master === null ? "master" : "replica",
    modules: [],
  }).flat();
}

function select(session: Session, words: Words): Reply {
  const db = parseDatabase(words[1]);
  if (typeof db !== "number") return db;
  session.db = db;
  return OK;
}

function ping(session: Session, words: Words): Reply {
  return session.isOnlySubscriber && words.length <= 2 ? ["pong", words[1] ?? ""] : session.run(words);
}

function quit(session: Session): Reply {
  session.closesAfterReply = true;
  return OK;
}

function reset(session: Session): Reply {
  session.reset();
  return { status: "RESET" };
}

export const HANDSHAKE_COMMANDS: SessionCommands = {
  HELLO: { arity: -1, inTransaction: "unmodelled", run: hello },
  AUTH: { arity: -2, run: (_, words) => authenticate(words) },
  SELECT: { arity: 2, run: select },
  PING: { arity: -1, isForSubscribers: true, run: ping },
  ECHO: { arity: 2, run: (_, words) => words[1] },
  QUIT: { arity: -1, inTransaction: "runs", isForSubscribers: true, run: quit },
  RESET: { arity: 1, inTransaction: "runs", isForSubscribers: true, run: reset },
  "CLIENT|ID": { arity: 2, run: ({ id }) => id },
  "CLIENT|GETNAME": { arity: 2, run: ({ name }) => name },
  "CLIENT|SETNAME": { arity: 3, run: (session, words) => setName(session, words[2]) },
  "CLIENT|SETINFO": { arity: 4, run: (_, words) => setInfo(words) },
};
