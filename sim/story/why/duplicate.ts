import type { EventOf } from "../../trace/events";
import { hasDefence } from "../../trace/header";
import { type CaseFile, ofClient } from "./case-file";
import { type Cause, interleaved } from "./cause";
import { lastEdit } from "./edits";
import { entryOf, explainOverlap } from "./race";

type Entry = EventOf<"enter">;

/** Either two clients were inside at once, or one left and nothing told the next that the effect was made. */
export function explainDuplicate(file: CaseFile, repeat: EventOf<"effect">, rival: string): Cause[] {
  const { header } = file.trace;
  const { client, index: event } = repeat;
  const [first, second] = [entryOf(file, rival), entryOf(file, client)].sort((a, b) => a.index - b.index) as [
    Entry,
    Entry,
  ];
  const exit = file.first("leave", first.index, second.index, ofClient(first.client));
  const made = file.first("effect", -1, event, ofClient(rival)) as EventOf<"effect">;
  const look = file.first("mark", second.index, event, ofClient(second.client));
  const wayIn: Cause[] =
    exit === undefined
      ? explainOverlap(file, first.client, second.client)
      : [
          ...explainLeaving(file, first, exit),
          { kind: "gets-in", event: second.index, client: second.client },
        ];

  const more: Cause[] = [{ kind: "acts", event: made.index, client: rival }];
  if (look !== undefined) more.push({ kind: "finds-no-mark", event: look.index, client: second.client });
  else if (exit !== undefined) more.push({ kind: "no-mark", event: second.index });
  if (hasDefence(header, "fencing") || hasDefence(header, "stamp"))
    more.push({ kind: "gateway-unfenced", event });
  const edit = lastEdit(file, event, undefined, ["read", "write"]);
  return [...interleaved(wayIn, [...edit, ...more]), { kind: "acts-again", event, client }];
}

/** Why a client that had asked for the effect left no mark in time. */
function explainLeaving(file: CaseFile, { client, index: from }: Entry, exit: EventOf<"leave">): Cause[] {
  const { index: event } = exit;
  const timeout = file.firstTimeout(client, ["act", "write"], from, event);
  if (timeout !== undefined) {
    const kind = file.sendOf(timeout).purpose === "act" ? "effect-unheard" : "mark-unheard";
    return [...file.faultsBehindTimeout(timeout), { kind, event: timeout.index, client }];
  }
  const faults = file.first("throw", from, event, ofClient(client))
    ? file.faultsInForce(from, event, (fault) => fault.type === "throw" && fault.target === client)
    : file.faultBehind(exit);
  if (file.trace.header.effect?.markKey === undefined)
    return faults.length > 0 ? faults : [{ kind: "lets-go", event, client }];
  const answer = file.last("mark", event, ofClient(client));
  // Only an edited script says that it has set a mark which the next client does not find.
  if (answer?.action === "set") return faults;
  if (answer?.action === "refused") return [{ kind: "mark-refused", event: answer.index, client }];
  return [...faults, { kind: "mark-unwritten", event, client }];
}
