import { sort } from "d3-array";
import { causes, type Fault, kindsOn, strikes } from "../../../../sim/faults";
import type { Trigger } from "../../../../sim/faults/trigger";
import { GATEWAY, type Milestone, STORE } from "../../../../sim/names";
import type { Playback, RunView } from "../../../../sim/playback/playback";
import { stepsAt } from "../../../../sim/story/cursor";
import type { Hop, Message } from "../../../../sim/story/messages";
import type { Reached } from "../../../../sim/story/milestones";
import type { Position } from "../../../../sim/story/position";
import type { Purpose } from "../../../../sim/trace/events";
import { hasOwnClock, newFault } from "../new-fault";

/** Short, so that a server is back while its keys would still have been alive. */
const RESTART_MS = 100;
/** These steps are told at the server, one message before the client reaches their milestone. */
const TOLD_EARLY: Readonly<Record<string, Milestone>> = {
  read: "read",
  write: "written",
  "mark.absent": "read",
  "mark.found": "read",
  "mark.set": "written",
  effect: "acted",
};
/** These commands are the first that a client sends after a milestone. */
const SENT_AT: Partial<Record<Purpose, Milestone>> = { act: "acting", write: "writing", release: "deleting" };

export const tiedTo = ({ client, milestone }: Reached): Trigger => ({
  when: { client, reaches: milestone, afterMs: 0 },
});

/** A fault comes first in its millisecond, so at the cursor's own it would undo what is on screen. */
const justAfter = (atMs: number): Trigger => ({ atMs: atMs + 1 });

/** What fires a fault at a single event. */
export function triggerAtEvent({ story }: RunView, { event, atMs }: Position): Trigger {
  const found = story.milestones.find((each) => each.event === event);
  return found ? tiedTo(found) : justAfter(atMs);
}

/** What fires a fault at the cursor of the first run: the step's milestone, if it has one. */
export function triggerAt(playback: Playback, cursor: number): Trigger {
  const stop = playback.stops[cursor];
  const [own] = stop ? stepsAt(playback, stop) : [];
  if (cursor === 0 || !stop || !own) return { atMs: 0 };
  const { narration, event } = own.step;
  const reached =
    (own.isNew ? playback.runs[0]?.story.milestones : [])?.filter(
      ({ client }) => client === narration?.client,
    ) ?? [];
  const situation = narration?.situation ?? "";
  const next = reached.find((each) => each.event > event);
  const found =
    next && next.milestone === (TOLD_EARLY[situation] ?? TOLD_EARLY[situation.split(".")[0] ?? ""])
      ? next
      : reached.findLast((each) => each.event <= event && each.atMs === stop.atMs);
  return found ? tiedTo(found) : justAfter(stop.atMs);
}

/** The faults that make sense for a client or a server. */
export function offersFor({ scenario, story, verdict }: RunView, name: string, trigger: Trigger): Fault[] {
  const make = (type: Fault["type"]): Fault => newFault(scenario, type, trigger, name);
  // What holds a client up comes first, since it breaks the most locks.
  if (verdict.clients.has(name)) {
    const onClock = kindsOn("server").filter((type) => hasOwnClock(scenario, type));
    const faults = [...kindsOn("process", "request", "network"), ...onClock].map(make);
    return sort(faults, (fault) => !causes(fault, "halt"));
  }
  const others = [
    ...story.clients.map(({ id }) => id),
    ...story.servers.flatMap((each) => (each.role === "mutex" ? [] : each.name)),
  ];
  const isRedis = story.lockServer === "redis" && name !== STORE && name !== GATEWAY;
  const kinds = [...kindsOn("process", "network"), ...(isRedis ? kindsOn("server") : [])];
  return kinds.map(make).flatMap((fault): Fault[] => {
    if (causes(fault, "outage")) return [fault, { ...fault, restartMs: RESTART_MS }];
    if (!strikes(fault, "network")) return [fault];
    return [{ ...fault, between: [[name], others.filter((other) => other !== name)] }];
  });
}

/** A message on its way, and what can be done to it. */
export interface Flight {
  readonly from: string;
  readonly to: string;
  readonly hop: Hop;
  readonly trigger: Trigger;
  readonly offers: readonly Fault[];
}

function sendTrigger({ story }: RunView, { client, purpose, sentAtMs }: Message): Trigger {
  const reached = story.milestones.find(
    (each) => each.client === client && each.atMs === sentAtMs && each.milestone === SENT_AT[purpose],
  );
  return reached ? tiedTo(reached) : { atMs: sentAtMs };
}

/** The messages that leave, travel or arrive at this time: the first on each link, since a fault hits that one. */
export function flightsAt(run: RunView, atMs: number): Flight[] {
  const flights = new Map<string, Flight>();
  function add(from: string, to: string, hop: Hop | undefined, triggerOf: (hop: Hop) => Trigger): void {
    const link = JSON.stringify([from, to]);
    if (!hop || hop.isLost || hop.fromMs > atMs || hop.toMs < atMs || flights.has(link)) return;
    const trigger = triggerOf(hop);
    const offers = kindsOn("message").map((type) => ({
      ...newFault(run.scenario, type, trigger),
      from,
      to,
    }));
    flights.set(link, { from, to, hop, trigger, offers });
  }
  const asItLeaves = ({ fromMs }: Hop): Trigger => ({ atMs: fromMs });
  for (const message of run.story.messages) {
    add(message.client, message.server, message.request, () => sendTrigger(run, message));
    add(message.server, message.client, message.response, asItLeaves);
  }
  for (const copy of run.story.copies) add(copy.from, copy.to, copy, asItLeaves);
  return [...flights.values()];
}
