import type { Violation } from "../../checks/verdict";
import { lastAtMost } from "../../collections";
import { causes, type Fault, haltsProcess, strikes } from "../../faults";
import { type EventOf, isMessageKind, type Purpose, type Trace, type TraceEvent } from "../../trace/events";
import { locksAt } from "../../trace/locks";
import type { JudgedTrace } from "../judged-trace";
import type { Cause } from "./cause";

type Kind = TraceEvent["kind"];
type Test<K extends Kind> = (event: EventOf<K>) => boolean;

export const ofClient =
  (client: string) =>
  (event: { readonly client: string }): boolean =>
    event.client === client;

export const sentBy =
  (client: string, ...purposes: Purpose[]): Test<"send"> =>
  (send) =>
    send.client === client && purposes.includes(send.purpose);

/** A fault that fired, and the events between which it was in force. */
interface ActiveFault {
  readonly fault: Fault;
  readonly from: number;
  to: number;
}

/** The questions that an explanation asks of a run about one violation. Positions are trace indexes. */
export class CaseFile {
  readonly trace: Trace;
  private readonly activeFaults = new Map<number, ActiveFault>();
  private readonly services: ReadonlyMap<string, string>;
  /** False for a change to another lock than the one that the violation is about. */
  private readonly isRelevant: (event: TraceEvent) => boolean;

  constructor(
    readonly run: JudgedTrace,
    violation: Violation,
  ) {
    const { facts, cast, eventCount } = run.trace;
    this.trace = run.trace;
    this.services = new Map(cast.clients.map(({ id, service }) => [id, service]));
    const locks = locksAt(run.trace, violation.event);
    const shownBy = run.trace.at(violation.event);
    const lock =
      shownBy?.kind === "lock" ? locks.of(shownBy.key) : locks.lockOf(violation.clients[0] as string);
    this.isRelevant = (event) => event.kind !== "lock" || locks.of(event.key) === lock;
    for (const event of facts) {
      if (event.kind === "fault") {
        const fault = run.trace.header.faults[event.fault] as Fault;
        this.activeFaults.set(event.fault, { fault, from: event.index, to: eventCount });
      } else if (event.kind === "recover")
        (this.activeFaults.get(event.fault) as ActiveFault).to = event.index;
    }
  }

  get isProgram(): boolean {
    return this.trace.header.inferredLock !== undefined;
  }

  /** The latest matching event at or before `upTo`. */
  last<K extends Kind>(kind: K, upTo: number, test: Test<K> = () => true): EventOf<K> | undefined {
    const { placeOf, eventAt } = this.among(kind);
    for (let at = placeOf(upTo); at >= 0; at--) {
      const event = eventAt(at) as EventOf<K>;
      if (event.kind === kind && this.isRelevant(event) && test(event)) return event;
    }
    return undefined;
  }

  /** The earliest matching event after `from` and before `to`. */
  first<K extends Kind>(
    kind: K,
    from: number,
    to: number,
    test: Test<K> = () => true,
  ): EventOf<K> | undefined {
    const { placeOf, eventAt } = this.among(kind);
    for (let at = placeOf(from) + 1, last = placeOf(to - 1); at <= last; at++) {
      const event = eventAt(at) as EventOf<K>;
      if (event.kind === kind && this.isRelevant(event) && test(event)) return event;
    }
    return undefined;
  }

  timeOf(event: number): number {
    return (this.trace.at(event) as TraceEvent).atMs;
  }

  sendOf({ call }: { readonly call: number }): EventOf<"send"> {
    return this.trace.at(call) as EventOf<"send">;
  }

  /** The command that made this change to a lock. */
  commandBehind(change: EventOf<"lock">): EventOf<"send"> | undefined {
    const execution = change.by === null ? undefined : this.last("execute", change.index);
    return execution && this.sendOf(execution);
  }

  firstTimeout(
    client: string,
    purposes: readonly Purpose[],
    from: number,
    to: number,
  ): EventOf<"timeout"> | undefined {
    return this.first("timeout", from, to, (timeout) => {
      const send = this.sendOf(timeout);
      // A heartbeat goes in one client's name, but speaks for its whole service.
      const own =
        send.purpose === "heartbeat" ? this.sameProcess(send.client, client) : send.client === client;
      return own && purposes.includes(send.purpose);
    });
  }

  /** The fault that led to a change on a server with no client's command in between. */
  faultBehind(event: TraceEvent): Cause[] {
    let link = this.trace.at(event.cause);
    while (link !== undefined && link.kind !== "fault" && !("call" in link) && link.kind !== "send") {
      link = this.trace.at(link.cause);
    }
    return link?.kind === "fault" ? [this.causeOf(this.activeFaults.get(link.fault) as ActiveFault)] : [];
  }

  /** The pauses and stalls that held this client up between two events. */
  holdups(client: string, from: number, to: number): Cause[] {
    return this.faultsInForce(
      from,
      to,
      (fault) =>
        causes(fault, "halt") &&
        (haltsProcess(fault) ? this.sameProcess(fault.target, client) : fault.target === client),
    );
  }

  /** The faults that stood between a command and its reply. */
  faultsBehindTimeout(timeout: EventOf<"timeout">): Cause[] {
    const send = this.sendOf(timeout);
    // A delay or a drop hits one message, so it cannot be behind a later timeout as well.
    const previous = this.last("timeout", send.index, (other) =>
      this.sameProcess(this.sendOf(other).client, send.client),
    );
    return this.faultsInTheWay(send, timeout.index, previous?.index ?? -1);
  }

  /** The same up to any event. A delay or a drop that fired by `previous` is spent. */
  faultsInTheWay({ client, server, index }: EventOf<"send">, until: number, previous: number): Cause[] {
    const joins = (a: readonly string[], b: readonly string[]): boolean =>
      a.some((name) => this.sameProcess(name, client)) && b.includes(server);
    return this.faultsInForce(index, until, (fault, firedAt): boolean => {
      if (strikes(fault, "network"))
        return joins(...fault.between) || joins(fault.between[1], fault.between[0]);
      if (strikes(fault, "message"))
        return firedAt > previous && (joins([fault.from], [fault.to]) || joins([fault.to], [fault.from]));
      return strikes(fault, "process") && fault.target === server;
    });
  }

  faultsInForce(from: number, to: number, test: (fault: Fault, firedAt: number) => boolean): Cause[] {
    return [...this.activeFaults.values()]
      .filter(
        (activeFault) =>
          activeFault.from < to && activeFault.to > from && test(activeFault.fault, activeFault.from),
      )
      .map((activeFault) => this.causeOf(activeFault));
  }

  sameProcess(a: string, b: string): boolean {
    return (this.services.get(a) ?? a) === (this.services.get(b) ?? b);
  }

  /** Where to look for a kind of event: among the facts, which need no unpacking, unless it is a message. */
  private among(kind: Kind): {
    placeOf(index: number): number;
    eventAt(place: number): TraceEvent | undefined;
  } {
    const { trace } = this;
    if (isMessageKind(kind)) return { placeOf: (index) => index, eventAt: (place) => trace.at(place) };
    const { facts } = trace;
    return {
      placeOf: (index) => lastAtMost(facts.length, (place) => (facts[place] as TraceEvent).index, index),
      eventAt: (place) => facts[place],
    };
  }

  private causeOf({ fault, from }: ActiveFault): Cause {
    const subject = "target" in fault ? fault.target : "";
    return { kind: "fault", event: from, fault, isClient: this.services.has(subject) };
  }
}
