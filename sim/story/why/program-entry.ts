// What a program's client had heard as it went inside.

import type { EventOf } from "../../trace/events";
import type { Sent } from "../program/commands";
import type { CaseFile } from "./case-file";
import type { Cause } from "./cause";
import { blame, commandsBy, refusalOf } from "./program-file";

/** The last command before the entry may be a repeat, which another server answers, or the same one later. */
export function resendsBefore(file: CaseFile, { client, index }: EventOf<"enter">): Cause[] {
  const last = file.isProgram
    ? commandsBy(file, client).findLast(({ send }) => send.index < index)
    : undefined;
  return last?.repeats ? [blame("resends", last, { event: last.send.cause })] : [];
}

/** Only what holds whoever has the lock: it had no answer yet, or the last one was no. */
export function explainUntrackedEntry(
  file: CaseFile,
  { client, index: event, atMs }: EventOf<"enter">,
): Cause[] {
  const own = commandsBy(file, client).filter(({ send }) => send.atMs <= atMs);
  const [first] = own;
  if (first === undefined) return [];
  if (own.every(({ receipt }) => (receipt?.index ?? Infinity) > event) && first.send.index < event)
    return [blame("enters-unanswered", first, { event })];
  const last = own.findLast(({ send }) => send.index < event);
  const isRefused = last !== undefined && (isTurnedDown(last) || refusalOf(file, last) !== undefined);
  return isRefused ? [blame("enters-refused", last, { event })] : [];
}

/** With GET, a SET answers with the old value, so its nil is a success. */
function isTurnedDown({ name, send, execution }: Sent): boolean {
  if (name === "SETNX") return execution?.reply === 0;
  return name === "SET" && execution?.reply === null && !send.command.some((word) => /^get$/i.test(word));
}
