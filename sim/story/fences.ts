import { type Header, scriptOf } from "../trace/header";
import { type Command, integerIn, type Reply } from "../trace/protocol";

/** ZooKeeper ends the name of a sequential node with its number. */
const SEQUENCE = /(?<=-)\d{10}$/;

/** The fencing number in the reply to a take that succeeded. */
export function fenceDrawn(reply: Reply): number | undefined {
  const last = Array.isArray(reply) ? reply.at(-1) : reply;
  if (typeof last === "number") return last;
  return typeof last === "string" ? integerIn(SEQUENCE.exec(last)?.[0] ?? last) : undefined;
}

/** The fencing number that a command shows to the store. */
export function fenceShown(header: Header, command: Command): number | undefined {
  const [, , keyCount, ...words] = command;
  const script = scriptOf(header, command)?.name;
  return script === "store-fenced" || script === "mark-fenced" ? Number(words[Number(keyCount)]) : undefined;
}
