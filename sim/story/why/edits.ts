import type { EventOf, Purpose } from "../../trace/events";
import { hasEdits, scriptOf } from "../../trace/header";
import { lockServerOf } from "../lock-servers";
import type { CaseFile } from "./case-file";
import type { Cause } from "./cause";

// An edited script can do anything, so a chain names it and does not guess at its reasons.

function blame(file: CaseFile, execution: EventOf<"execute"> | undefined): Cause[] {
  if (execution === undefined) return [];
  const { client, command } = file.sendOf(execution);
  const script = scriptOf(file.trace.header, command);
  return script?.isEdited
    ? [{ kind: "edited-script", event: execution.index, client, script: script.name }]
    : [];
}

/** The edited script that made this change, if one did. */
export const editBehind = (file: CaseFile, change: EventOf<"lock">): Cause[] =>
  change.by === null || !lockServerOf(file.trace.cast).hasKeys
    ? []
    : blame(file, file.last("execute", change.index));

/** The last edited script that a server ran by an event: for anyone and any purpose, unless they are given. */
export function lastEdit(
  file: CaseFile,
  upTo: number,
  client?: string,
  purposes?: readonly Purpose[],
): Cause[] {
  const { header } = file.trace;
  if (!hasEdits(header)) return [];
  const execution = file.last("execute", upTo, (event) => {
    const send = file.sendOf(event);
    const isWanted = send.client === (client ?? send.client) && (purposes?.includes(send.purpose) ?? true);
    return isWanted && scriptOf(header, send.command)?.isEdited === true;
  });
  return blame(file, execution);
}
