// A program does not say why it sends a command, so the story goes by what became of each.

import { isHandshake } from "../../clients/locks/program/senders";
import { getOrAdd } from "../../collections";
import { STORE } from "../../names";
import { splitQualifiedKey } from "../../servers/redis/databases";
import type { EventOf, Place, Purpose, Trace, TraceEvent } from "../../trace/events";
import { isError } from "../../trace/protocol";

/** One of a program's commands, and what became of it. */
export interface Sent {
  readonly send: EventOf<"send">;
  /** In upper case. */
  readonly name: string;
  /** The first of the lock's keys that it names. */
  readonly key: string | undefined;
  readonly place: Place | undefined;
  /** Its client had already gone inside. */
  readonly isAfterEntry: boolean;
  /** The timer that it follows from, if that fired after its client went inside. Any before is a wait to retry. */
  readonly timer: EventOf<"timer"> | undefined;
  /** The unanswered command that it repeats. */
  readonly repeats: Sent | undefined;
  execution?: EventOf<"execute">;
  /** The first thing that it did to a lock. */
  change?: EventOf<"lock">;
  receipt?: EventOf<"receive">;
}

/** These bear on a key without naming it. */
const KEYLESS = new Set(["EXEC", "WAIT"]);

const known = new WeakMap<Trace, ReadonlyMap<number, Sent>>();

/** The commands that may bear on the lock, by their sends. If its keys are not known, that is all but handshakes. */
export function commandsOf(trace: Trace): ReadonlyMap<number, Sent> {
  return getOrAdd(known, trace, () => {
    const bears = ({ name, key, change }: Sent): boolean =>
      key !== undefined ||
      change !== undefined ||
      KEYLESS.has(name) ||
      !trace.header.inferredLock?.keys.length;
    const isOfUse = (sent: Sent): boolean =>
      !isHandshake(sent.send.command) && !lacksScript(sent) && bears(sent);
    return new Map([...follow(trace)].filter(([, sent]) => isOfUse(sent)));
  });
}

/** A library answers this by sending the script itself. */
const lacksScript = ({ execution }: Sent): boolean =>
  execution !== undefined && isError(execution.reply) && execution.reply.error.startsWith("NOSCRIPT");

function follow(trace: Trace): Map<number, Sent> {
  const all = new Map<number, Sent>();
  const entries = new Map<string, number>();
  let running: Sent | undefined;

  function sentAs(send: EventOf<"send">): Sent {
    const cause = trace.at(send.cause);
    const earlier = cause && "call" in cause ? all.get(cause.call) : undefined;
    const repeats = cause?.kind === "resend" ? earlier : undefined;
    const isAgain = earlier !== undefined && (repeats !== undefined || lacksScript(earlier));
    const entry = entries.get(send.client) ?? Infinity;
    const timer = cause?.kind === "timer" ? cause : earlier?.timer;
    return {
      send,
      name: (send.command[0] ?? "").toUpperCase(),
      key: trace.header.inferredLock?.keys.find((key) => send.command.includes(splitQualifiedKey(key)[1])),
      place: isAgain ? earlier.place : send.place,
      isAfterEntry: entry < send.index,
      timer: timer?.client === send.client && entry < timer.index ? timer : undefined,
      repeats,
    };
  }

  for (const event of trace) {
    if (event.kind === "enter") entries.set(event.client, event.index);
    else if (event.kind === "send" && event.server !== STORE) all.set(event.index, sentAs(event));
    else if (event.kind === "lock" && event.by !== null && running) running.change ??= event;
    else if (event.kind === "execute") {
      running = all.get(event.call);
      if (running) running.execution = event;
    } else if (event.kind === "receive") {
      const sent = all.get(event.call);
      if (sent) sent.receipt = event;
    }
  }
  return all;
}

function purposeOf({ name, change, isAfterEntry }: Sent): Purpose {
  if (name === "WAIT") return "confirm";
  if (change?.lock === null) return isAfterEntry ? "release" : "cleanup";
  if (!isAfterEntry) return "take";
  return change === undefined ? "check" : "renew";
}

/** The trace with a purpose for each command that bears on the lock. It picks arrows and folds tries, and is never worded. */
export function withPurposes(trace: Trace): Trace {
  if (trace.header.inferredLock === undefined) return trace;
  const commands = commandsOf(trace);
  function declared<Event extends TraceEvent | undefined>(event: Event): Event {
    const sent = event && commands.get(event.index);
    return sent
      ? { ...event, purpose: purposeOf(sent), command: sent.send.command.with(0, sent.name) }
      : event;
  }
  const { header, cast, facts, eventCount } = trace;
  const view: Trace = {
    header,
    cast,
    facts,
    eventCount,
    at: (index) => declared(trace.at(index)),
    *[Symbol.iterator]() {
      for (const event of trace) yield declared(event);
    },
  };
  known.set(view, commands);
  return view;
}
