import { editedNameOf } from "../../clients/scripts";
import type { EventOf, Purpose } from "../../trace/events";
import type { CaseFile } from "./case-file";
import type { Cause } from "./cause";

// An edited script can do anything, so a chain names it and does not guess at its reasons.

function blame(file: CaseFile, execution: EventOf<"execute"> | undefined): Cause[] {
  if (execution === undefined) return [];
  const { client, command } = file.sendOf(execution);
  const script = editedNameOf(command);
  return script === undefined ? [] : [{ kind: "edited-script", event: execution.index, client, script }];
}

/** The edited script that made this change, if one did. */
export const editBehind = (file: CaseFile, change: EventOf<"lock">): Cause[] =>
  change.by === null || file.trace.cast.lockServer !== "redis"
    ? []
    : blame(file, file.last("execute", change.index));

/** The last edited script that a server ran by an event: for anyone and any purpose, unless they are given. */
export function lastEdit(
  file: CaseFile,
  upTo: number,
  client?: string,
  purposes?: readonly Purpose[],
): Cause[] {
  if (file.scenario.scripts === undefined) return [];
  const execution = file.last("execute", upTo, (event) => {
    const send = file.sendOf(event);
    const isWanted = send.client === (client ?? send.client) && (purposes?.includes(send.purpose) ?? true);
    return isWanted && editedNameOf(send.command) !== undefined;
  });
  return blame(file, execution);
}
