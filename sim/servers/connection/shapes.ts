// The model's commands reply as in RESP2. This says which RESP3 type each reply has, and which nil is an array's.

import type { Command, Reply } from "../../trace/protocol";
import { keyword } from "../redis/commands/definition";
import type { Frame, Protocol } from "./resp";

type Shape = (reply: Reply, command: Command, protocol: Protocol) => Frame;

const isArray = (reply: Reply): reply is readonly Reply[] => Array.isArray(reply);

const typed =
  (type: "map" | "set" | "push") =>
  (reply: Reply): Frame =>
    isArray(reply) ? { type, items: reply } : reply;

export const asPush = typed("push");
const asSet = typed("set");
const asDouble = (reply: Reply): Frame =>
  typeof reply === "string" ? { type: "double", text: reply } : reply;
const orNullArray = (reply: Reply): Frame => reply ?? { type: "null-array" };

const endingInScore = (reply: Reply): Frame =>
  isArray(reply)
    ? reply.map((item, at) => (at === reply.length - 1 ? asDouble(item) : item))
    : orNullArray(reply);

/** RESP3 nests each member with its score. */
const scoredMembers: Shape = (reply, _, protocol) =>
  protocol === 3 && isArray(reply)
    ? Array.from({ length: reply.length / 2 }, (_, at) => endingInScore(reply.slice(2 * at, 2 * at + 2)))
    : reply;

/** The shape that a reply has if its command has this option, at `first` or later. */
const withOption =
  (option: string, first: number, shape: Shape): Shape =>
  (reply, command, protocol) =>
    command.slice(first).some((word) => keyword(word) === option) ? shape(reply, command, protocol) : reply;

const byCount =
  (counted: Shape, single: Shape = (reply) => reply): Shape =>
  (reply, command, protocol) =>
    (command.length > 2 ? counted : single)(reply, command, protocol);

const SHAPES: readonly (readonly [names: string, Shape])[] = [
  ["HELLO HGETALL", typed("map")],
  ["SMEMBERS SINTER SUNION SDIFF", asSet],
  ["SUBSCRIBE UNSUBSCRIBE PSUBSCRIBE PUNSUBSCRIBE", asPush],
  ["INFO", (reply) => (typeof reply === "string" ? { type: "verbatim", text: reply } : reply)],
  ["EXEC BLPOP BRPOP BLMOVE BRPOPLPUSH", orNullArray],
  ["LPOP RPOP", byCount(orNullArray)],
  ["ZADD ZINCRBY ZSCORE", asDouble],
  ["ZMSCORE", (reply) => (isArray(reply) ? reply.map(asDouble) : reply)],
  ["ZRANK ZREVRANK", withOption("WITHSCORE", 3, endingInScore)],
  ["ZRANGE ZREVRANGE ZRANGEBYSCORE ZREVRANGEBYSCORE", withOption("WITHSCORES", 4, scoredMembers)],
  ["ZPOPMIN ZPOPMAX", byCount(scoredMembers, endingInScore)],
  ["BZPOPMIN BZPOPMAX", endingInScore],
];

const SHAPE_BY_NAME: ReadonlyMap<string, Shape> = new Map(
  SHAPES.flatMap(([names, shape]) => names.split(" ").map((name) => [name, shape] as const)),
);

export const frameOf: Shape = (reply, command, protocol) =>
  SHAPE_BY_NAME.get(keyword(command[0] ?? ""))?.(reply, command, protocol) ?? reply;

/** The reply to an EXEC that ran these commands. A move cannot time out there, and its nil is a string's. */
export const transactionFrameOf = (
  replies: readonly Reply[],
  commands: readonly Command[],
  protocol: Protocol,
): Frame =>
  commands.map((command, at) => {
    const reply = replies[at] as Reply;
    return /^(BLMOVE|BRPOPLPUSH)$/i.test(command[0] ?? "") ? reply : frameOf(reply, command, protocol);
  });
