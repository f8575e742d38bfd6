import { scriptNameOf } from "../clients/scripts";
import { type Command, integerIn, type Reply } from "../servers/protocol";
import { creationIdOf } from "../servers/zookeeper/node-queue";
import type { Cast } from "../trace/events";

/** The fencing number in the reply to a take that succeeded. */
export function fenceDrawn(reply: Reply, lockServer: Cast["lockServer"]): number | undefined {
  const last = Array.isArray(reply) ? reply.at(-1) : reply;
  if (typeof last === "number") return last;
  if (typeof last !== "string") return undefined;
  return lockServer === "zookeeper" ? creationIdOf(last) : integerIn(last);
}

/** The fencing number that a command shows to the store. */
export function fenceShown([name, source = "", keyCount, ...words]: Command): number | undefined {
  const isFenced = name === "EVAL" && scriptNameOf(source) === "store-fenced";
  return isFenced ? Number(words[Number(keyCount)]) : undefined;
}
