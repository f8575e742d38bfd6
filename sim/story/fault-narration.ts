import { causes, descriptorOf, type Fault, sizeOf, strikes } from "../faults";
import { isServerName } from "../names";
import type { EventOf, TraceEvent } from "../trace/events";
import type { JudgedTrace } from "./judged-trace";
import { lockServerOf } from "./lock-servers";
import { callBehind } from "./messages";
import type { RunState } from "./run-state";
import type { DraftNarration } from "./situations";

const isServer = (name: string, { cast }: RunState): boolean =>
  isServerName(name) || cast.masters.includes(name) || cast.replicas.includes(name);

/** Finds the narrations in faults and what follows from them. `state` is as it was before the event. */
export function faultNarration(event: TraceEvent, state: RunState, run: JudgedTrace): DraftNarration | null {
  switch (event.kind) {
    case "fault":
      return onset(state.faultOf(event), state, run);
    case "recover":
      return recovery(state.faultOf(event), state);
    case "down":
      return crash(event.process, state);
    case "up":
      return restart(event, state, run);
    case "failover":
      return failover(event, state);
    case "follow":
      return { situation: "follow", group: [event.server], server: event.master };
    case "lost":
      return loss(event, state, run);
    default:
      return null;
  }
}

function onset(fault: Fault, state: RunState, { trace }: JudgedTrace): DraftNarration | null {
  if (causes(fault, "halt")) {
    const other = fault.target;
    if (state.down.has(state.processOf(other))) return { situation: "moot.down", other };
    if (strikes(fault, "request") && state.results.has(other)) return { situation: "moot.done", other };
  }
  const situation = descriptorOf(fault.type).onset?.(fault);
  if (situation === undefined) return null;
  if ("between" in fault) return { situation, group: fault.between[0], otherGroup: fault.between[1] };
  const sizeMs = sizeOf(fault);
  const told = { situation, spanMs: sizeMs && Math.abs(sizeMs) };
  if ("from" in fault) return { ...told, group: [fault.from], other: fault.to };
  if (isServerName(fault.target) || causes(fault, "skew")) return { ...told, server: fault.target };
  const renews = trace.header.intent?.renewsEveryMs !== undefined;
  const stopsRenewal = situation === "pause.client" && renews && state.inside.has(fault.target);
  return { ...told, situation: stopsRenewal ? "pause.renewing" : situation, other: fault.target };
}

/** A restart is told by its own event. */
function recovery(fault: Fault, state: RunState): DraftNarration | null {
  if ("between" in fault) return { situation: "heal", group: fault.between[0], otherGroup: fault.between[1] };
  if (!causes(fault, "halt")) return null;
  const { target } = fault;
  const isOver = state.down.has(state.processOf(target)) || state.results.has(target);
  if (
    isOver ||
    (state.phaseOf(target) === "absent" && state.isClient(target)) ||
    state.haltOf(target, fault) !== null
  ) {
    return { situation: strikes(fault, "process") ? "resume.pauseOver" : "resume.stallOver", other: target };
  }
  const isUnaware = state.phaseOf(target) === "inside" && state.masters.length > 0 && !state.holds(target);
  return { situation: isUnaware ? "resume.unaware" : "resume.plain", other: target };
}

function crash(process: string, state: RunState): DraftNarration {
  if (isServer(process, state)) return { situation: "crash.server", group: [process] };
  const holder = state.holderOn(state.masters);
  // One that has left may have a release on its way.
  return holder !== undefined && state.processOf(holder) === process && state.phaseOf(holder) !== "leaving"
    ? { situation: "crash.holder", other: holder }
    : { situation: "crash.client", other: process };
}

function restart(
  { process: server, index }: EventOf<"down" | "up">,
  state: RunState,
  { trace }: JudgedTrace,
): DraftNarration | null {
  const previous = trace.at(index - 1);
  // A lock that the restart changed has been told already.
  if (previous?.kind === "lock" && previous.change === "restart") return null;
  const other = lockServerOf(state.cast).hasKeys ? state.lockOn(server)?.owners[0] : undefined;
  return { situation: other === undefined ? "restart.plain" : "restart.kept", server, other };
}

function failover({ from, to }: EventOf<"failover">, state: RunState): DraftNarration {
  const { tells } = lockServerOf(state.cast);
  if (tells.failover) return { situation: tells.failover, server: to };
  const other = state.lockOn(from)?.owners[0];
  const facts = { server: to, group: [from], other };
  if (other === undefined) return { situation: "failover.plain", ...facts };
  const hasKey = state.lockOn(to)?.owners.includes(other);
  return { situation: hasKey ? "failover.withKey" : "failover.withoutKey", ...facts };
}

function loss(event: EventOf<"lost">, state: RunState, { trace }: JudgedTrace): DraftNarration | null {
  const { from, to, why } = event;
  if (isServer(from, state) && isServer(to, state)) {
    // What goes to a master is only an acknowledgement.
    if (state.masters.includes(to)) return null;
    return { situation: "lost.copy", server: from, group: [to], once: `copy ${from}` };
  }
  const call = callBehind(event, trace);
  if (call === null) return null;
  const { client, server, purpose } = state.sendOf({ call });
  // A reply to a dead client is no news.
  if (why === "down" && to !== server) return null;
  const command = purpose === "renew" ? "renewal" : purpose === "expire" ? "expiry" : "command";
  const situation = `lost.${why === "down" ? why : to === server ? command : "reply"}` as const;
  return { situation, client, group: [server], once: `${situation} ${why}`, calls: [call] };
}
