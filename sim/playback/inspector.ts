import type { Violation } from "../checks/verdict";
import { lastAtMost } from "../collections";
import type { Fault } from "../faults";
import type { LoggedCommand } from "../story/executed-commands";
import { type Frame, Replay } from "../story/frames";
import { brief, callBehind } from "../story/messages";
import type { Position } from "../story/position";
import type { EventOf, TraceEvent } from "../trace/events";
import type { Reply } from "../trace/protocol";
import { movesOf, type ObservedRun } from "./code-view";
import { followOccupancy, type Presence } from "./state-occupancy";

/** One event, with what it takes to tell it, and the state that it leaves. */
export interface Sight {
  /** Null before the first event. */
  readonly event: TraceEvent | null;
  /** The command that the event is about, its script cut down to a name. */
  readonly send: EventOf<"send"> | null;
  /** The reply that a `receive` reads. */
  readonly reply?: Reply;
  readonly fault?: Fault;
  readonly violations: readonly Violation[];
  readonly frame: Frame;
  readonly occupancy: readonly Presence[];
}

/** Answers questions about any stretch of a run, however long, without unpacking the rest. */
export class Inspector {
  private readonly replay: Replay;
  /** A window starts on the last event of the one before, and going back even one event is a whole replay. */
  private last: Sight | null = null;
  private follower: { readonly at: (position: Position) => Presence[]; event: number } | null = null;

  constructor(
    private readonly run: ObservedRun,
    private readonly featured: readonly string[],
  ) {
    this.replay = new Replay(run, featured);
  }

  /** The events from `from` up to `to`, as far as there are any. Event -1 is the state before the run. */
  events(from: number, to: number): Sight[] {
    const length = Math.min(to, this.run.trace.eventCount) - from;
    return Array.from({ length }, (_, offset) => {
      if (this.last?.frame.event !== from + offset) this.last = this.sight(from + offset);
      return this.last;
    });
  }

  commands(from: number, to: number): LoggedCommand[] {
    return this.replay.commands.slice(from, to);
  }

  /** The last event that has happened by this time. */
  eventAt(atMs: number): number {
    const { trace } = this.run;
    return lastAtMost(trace.eventCount, (index) => (trace.at(index) as TraceEvent).atMs, atMs);
  }

  private sight(index: number): Sight {
    const { trace, verdict } = this.run;
    const event = trace.at(index) ?? null;
    const all = verdict.violations;
    const upTo = (last: number): number =>
      lastAtMost(all.length, (at) => (all[at] as Violation).event, last) + 1;
    const position = { event: index, atMs: event?.atMs ?? 0 };
    const send = event && this.sendOf(event);
    const violations = all.slice(upTo(index - 1), upTo(index));
    const named = send ?? event;
    const involved = [
      ...(named !== null && "client" in named ? [named.client] : []),
      ...(violations[0]?.clients.slice(0, 2) ?? []),
    ];
    return {
      event: event?.kind === "send" ? send : event,
      send,
      ...(event?.kind === "receive" && { reply: this.replyTo(event) }),
      ...(event !== null && "fault" in event && { fault: trace.header.faults[event.fault] }),
      violations,
      frame: this.replay.frameAt(position, involved),
      occupancy: this.occupancyAt(position),
    };
  }

  private occupancyAt(position: Position): Presence[] {
    if (this.follower === null || position.event < this.follower.event) {
      const moves = movesOf(this.run);
      if (moves === undefined) return [];
      this.follower = { at: followOccupancy(moves, this.run.trace, this.featured), event: position.event };
    }
    this.follower.event = position.event;
    return this.follower.at(position);
  }

  private sendOf(event: TraceEvent): EventOf<"send"> | null {
    const { trace } = this.run;
    const call =
      event.kind === "lost" ? callBehind(event, trace) : "call" in event ? event.call : event.index;
    const send = trace.at(call ?? -1);
    return send?.kind === "send" ? { ...send, command: brief(trace.header, send.command) } : null;
  }

  private replyTo({ call, index }: EventOf<"receive">): Reply {
    for (let at = call + 1; at < index; at += 1) {
      const event = this.run.trace.at(at);
      if (event?.kind === "execute" && event.call === call) return event.reply;
    }
    return null;
  }
}
