import { type ErrorReply, OK, type Reply } from "../../../trace/protocol";
import { unmodelled } from "../../lua/stop";
import { NOT_AN_INTEGER, SYNTAX, WRONG_TYPE } from "../errors";
import { type Integer, parseInteger } from "../integers";
import type { Keyspace } from "../keyspace";
import { keyword, type Words } from "./definition";
import { type Lifetime, positiveDeadline } from "./expiry";

/** Conditions that Redis 8.4 has beside IFEQ. */
export const UNMODELLED_CONDITIONS: readonly string[] = ["IFNE", "IFDEQ", "IFDNE"];

interface Options {
  readonly presence: "NX" | "XX" | undefined;
  readonly lifetime: Lifetime | "KEEPTTL" | undefined;
  /** The number that goes with the lifetime. */
  readonly amount: Integer | undefined;
  readonly expected: string | undefined;
  readonly repliesWithOld: boolean;
}

function readOptions(words: Words): Options | ErrorReply {
  let presence: Options["presence"];
  let lifetime: Options["lifetime"];
  let expected: string | undefined;
  let time: string | undefined;
  let repliesWithOld = false;

  // An option may be repeated, but not joined by another of its group.
  for (let at = 3; at < words.length; at++) {
    const option = keyword(words[at] as string);
    switch (option) {
      case "NX":
      case "XX":
        if (presence !== undefined && presence !== option) return SYNTAX;
        presence = option;
        break;
      case "IFEQ":
        // Redis 8.8 refuses NX or XX only before IFEQ. After it, both conditions apply.
        if (presence !== undefined) return SYNTAX;
        expected = words[++at];
        break;
      case "PX":
      case "EX":
      case "PXAT":
      case "EXAT":
      case "KEEPTTL":
        if (lifetime !== undefined && lifetime !== option) return SYNTAX;
        lifetime = option;
        if (option !== "KEEPTTL") time = words[++at];
        break;
      case "GET":
        repliesWithOld = true;
        break;
      default:
        if (UNMODELLED_CONDITIONS.includes(option)) throw unmodelled(`SET … ${option}`);
        return SYNTAX;
    }
    if (at === words.length) return SYNTAX;
  }

  const amount = time === undefined ? undefined : parseInteger(time);
  if (time !== undefined && amount === undefined) return NOT_AN_INTEGER;
  return { presence, lifetime, amount, expected, repliesWithOld };
}

/** One command goes to each of Redlock's masters in turn, and a waiter sends the same one again. */
let last: { readonly words: Words; readonly options: Options | ErrorReply } | undefined;

export function set(keyspace: Keyspace, words: Words): Reply {
  if (last?.words !== words) last = { words, options: readOptions(words) };
  if ("error" in last.options) return last.options;
  const { presence, lifetime, amount, expected, repliesWithOld } = last.options;

  let expiresAtMs =
    amount === undefined ? null : positiveDeadline(keyspace, "set", lifetime as Lifetime, amount);

  const key = words[1];
  const entry = keyspace.find(key);
  const old = entry?.type === "string" ? entry.value : null;
  const isOtherType = entry !== undefined && old === null;
  if (repliesWithOld && isOtherType) return WRONG_TYPE;
  const refusal = repliesWithOld ? old : null;
  if (presence === (entry === undefined ? "XX" : "NX")) return refusal;
  if (expected !== undefined && old !== expected) return isOtherType ? WRONG_TYPE : refusal;

  if (expiresAtMs !== null && expiresAtMs <= keyspace.nowMs) {
    if (entry !== undefined) keyspace.remove(key);
  } else {
    if (lifetime === "KEEPTTL") expiresAtMs = entry?.expiresAtMs ?? null;
    keyspace.put(key, { type: "string", value: words[2], expiresAtMs });
  }
  return repliesWithOld ? old : OK;
}
