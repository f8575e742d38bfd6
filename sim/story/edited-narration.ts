import type { TraceEvent } from "../trace/events";
import { hasEdits, scriptOf } from "../trace/header";
import { isError } from "../trace/protocol";
import type { JudgedTrace } from "./judged-trace";
import { lockServerOf } from "./lock-servers";
import type { RunState } from "./run-state";
import type { DraftNarration } from "./situations";

/**
 * The usual sentences say why a script did what it did. Of an edited one, only what it did is told.
 * Returns undefined for an event that no edited script is behind. `state` is as it was before the event.
 */
export function editedNarration(
  event: TraceEvent,
  call: number,
  state: RunState,
  run: JudgedTrace,
): DraftNarration | null | undefined {
  const { header } = run.trace;
  if (!hasEdits(header)) return undefined;
  if (event.kind === "enter") {
    const isMisled = run.verdict.violations.some(
      (found) => found.event === event.index && found.kind === "lost-lock" && found.reason === "never-held",
    );
    return isMisled ? { situation: "edited.misled", client: event.client } : undefined;
  }
  if (event.kind !== "execute" && event.kind !== "stock" && event.kind !== "mark" && event.kind !== "lock")
    return undefined;
  if (event.kind === "lock" && (event.by === null || !lockServerOf(state.cast).hasKeys)) return undefined;
  const { client, server, command, purpose } = state.sendOf({ call });
  if (!scriptOf(header, command)?.isEdited) return undefined;
  const told = (situation: DraftNarration["situation"], facts?: Partial<DraftNarration>): DraftNarration => ({
    situation,
    client,
    group: [server],
    calls: [call],
    once: `${situation} ${purpose}`,
    ...facts,
  });

  if (event.kind === "mark") return told("edited.mark");
  if (event.kind === "stock") {
    return told(`edited.${event.action}`, { left: event.left, sold: state.sold + 1 });
  }
  if (event.kind === "lock") {
    const before = state.lockOn(server)?.owners;
    if (event.lock === null) return told("edited.deleted", { other: before?.[0], once: undefined });
    const isGrant = event.lock.owners.includes(client) && !before?.includes(client);
    return isGrant ? told("edited.stored", { once: undefined }) : told("edited.updated");
  }
  // What it changed is told with the change, which comes next.
  const next = run.trace.at(event.index + 1);
  if (next?.kind === "stock" || next?.kind === "mark" || (next?.kind === "lock" && next.by === client))
    return null;
  return told(isError(event.reply) ? "edited.failed" : "edited.unchanged");
}
