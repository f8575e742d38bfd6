import { shapeOf } from "../clients/machines/shape";
import type { Run } from "../run";
import { isServerName } from "../scenario/names";
import type { Fault } from "../scenario/schema";
import type { EventOf, TraceEvent } from "../trace/events";
import type { Cue } from "./beats";
import { callBehind } from "./messages";
import type { World } from "./world";

/** Finds the beats in faults and what follows from them. `world` is as it was before the event. */
export function faultCue(event: TraceEvent, world: World, run: Run): Cue | null {
  switch (event.kind) {
    case "fault":
      return onset(world.faultOf(event), world, run);
    case "recover":
      return recovery(world.faultOf(event), world);
    case "down":
      return crash(event.process, world);
    case "up":
      return restart(event, world, run);
    case "failover":
      return failover(event, world);
    case "follow":
      return { situation: "follow", group: [event.server], server: event.master };
    case "lost":
      return loss(event, world, run);
    default:
      return null;
  }
}

function onset(fault: Fault, world: World, { scenario }: Run): Cue | null {
  if (fault.type === "pause" || fault.type === "stall") {
    const other = fault.target;
    if (world.down.has(world.processOf(other))) return { situation: "moot.down", other };
    if (fault.type === "stall" && world.results.has(other)) return { situation: "moot.done", other };
  }
  switch (fault.type) {
    case "pause": {
      const { target, durationMs: spanMs } = fault;
      if (isServerName(target)) return { situation: "pause.server", server: target, spanMs };
      const renews = shapeOf(scenario).renewal !== "off";
      const isRenewing = renews && world.cast.lockServer === "redis" && world.inside.has(target);
      return { situation: isRenewing ? "pause.renewing" : "pause.client", other: target, spanMs };
    }
    case "stall":
      return { situation: "stall", other: fault.target, spanMs: fault.durationMs };
    case "partition":
      return { situation: "partition", group: fault.between[0], otherGroup: fault.between[1] };
    case "delay":
      return { situation: "delay", group: [fault.from], other: fault.to, spanMs: fault.byMs };
    case "drop":
      return { situation: "drop", group: [fault.from], other: fault.to };
    case "clock-jump": {
      const situation = fault.byMs < 0 ? "clock.back" : "clock.forward";
      return { situation, server: fault.target, spanMs: Math.abs(fault.byMs) };
    }
    // These are told when they take effect.
    case "crash":
    case "throw":
    case "evict":
      return null;
  }
}

function recovery(fault: Fault, world: World): Cue | null {
  switch (fault.type) {
    case "partition":
      return { situation: "heal", group: fault.between[0], otherGroup: fault.between[1] };
    case "pause":
    case "stall":
      return resumption(fault, world);
    // A restart is told by its own event, and the rest have no end.
    case "crash":
    case "throw":
    case "delay":
    case "drop":
    case "clock-jump":
    case "evict":
      return null;
  }
}

function resumption(fault: Extract<Fault, { type: "pause" | "stall" }>, world: World): Cue {
  const { target } = fault;
  const isOver = world.down.has(world.processOf(target)) || world.results.has(target);
  if (
    isOver ||
    (world.phaseOf(target) === "absent" && world.isClient(target)) ||
    world.haltOf(target, fault) !== null
  ) {
    return { situation: `resume.${fault.type}Over`, other: target };
  }
  const isUnaware = world.phaseOf(target) === "inside" && world.masters.length > 0 && !world.holds(target);
  return { situation: isUnaware ? "resume.unaware" : "resume.plain", other: target };
}

function crash(process: string, world: World): Cue {
  if (isServerName(process)) return { situation: "crash.server", group: [process] };
  const holder = world.holderOn(world.masters);
  // One that has left may have a release on its way.
  return holder !== undefined && world.processOf(holder) === process && world.phaseOf(holder) !== "leaving"
    ? { situation: "crash.holder", other: holder }
    : { situation: "crash.client", other: process };
}

function restart(
  { process: server, index }: EventOf<"down" | "up">,
  world: World,
  { trace }: Run,
): Cue | null {
  const previous = trace.at(index - 1);
  // A lock that the restart changed has been told already.
  if (previous?.kind === "lock" && previous.change === "restart") return null;
  const other = world.cast.lockServer === "redis" ? world.lockOn(server)?.owners[0] : undefined;
  return { situation: other === undefined ? "restart.plain" : "restart.kept", server, other };
}

function failover({ from, to }: EventOf<"failover">, world: World): Cue {
  if (world.cast.lockServer === "zookeeper") return { situation: "failover.leader", server: to };
  const other = world.lockOn(from)?.owners[0];
  const facts = { server: to, group: [from], other };
  if (other === undefined) return { situation: "failover.plain", ...facts };
  const hasKey = world.lockOn(to)?.owners.includes(other);
  return { situation: hasKey ? "failover.withKey" : "failover.withoutKey", ...facts };
}

function loss(event: EventOf<"lost">, world: World, { trace }: Run): Cue | null {
  const { from, to, why } = event;
  if (isServerName(from) && isServerName(to)) {
    // What goes to a master is only an acknowledgement.
    if (world.masters.includes(to)) return null;
    return { situation: "lost.copy", server: from, group: [to], once: `copy ${from}` };
  }
  const call = callBehind(event, trace);
  if (call === null) return null;
  const { client, server, purpose } = world.sendOf({ call });
  // A reply to a dead client is no news.
  if (why === "down" && to !== server) return null;
  const command = purpose === "renew" ? "renewal" : purpose === "expire" ? "expiry" : "command";
  const situation = `lost.${why === "down" ? why : to === server ? command : "reply"}` as const;
  return { situation, client, group: [server], once: `${situation} ${why}`, calls: [call] };
}
