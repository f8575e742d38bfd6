import type { TraceEvent } from "../trace/events";
import type { Header } from "../trace/header";
import { fenceShown } from "./fences";
import type { RunState } from "./run-state";
import type { DraftNarration } from "./situations";

/** What the gateway did, or the store with the mark. `state` is as it was before the event. */
export function effectNarration(
  event: TraceEvent,
  call: number,
  state: RunState,
  header: Header,
): DraftNarration | null {
  if (event.kind !== "mark" && event.kind !== "effect") return null;
  const told = { client: event.client, calls: [call] };
  if (event.kind === "mark") {
    const fence = fenceShown(header, state.sendOf({ call }).command);
    return { ...told, situation: `mark.${event.action}`, ...(fence !== undefined && { fence }) };
  }
  if (event.action === "absorbed") return { ...told, situation: "effect.absorbed" };
  return {
    ...told,
    situation: state.effects > 0 ? "effect.again" : "effect.made",
    effects: state.effects + 1,
  };
}
