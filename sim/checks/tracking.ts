import type { ViolationKind } from "../names";
import type { EventOf, Trace, TraceEvent } from "../trace/events";
import { Locks } from "../trace/locks";
import type { Violation } from "./verdict";

/** The violations that rest on knowing who holds the lock. */
const KINDS_THAT_NEED_THE_LOCK: readonly ViolationKind[] = ["lost-lock", "wrong-release", "deadlock"];

/** Leaves out what rests on a guess. A lock whose keys were inferred must never get a false violation. */
export function asFarAsKnown(
  trace: Trace,
  violations: readonly Violation[],
): { readonly certain: readonly Violation[]; readonly unjudged: readonly ViolationKind[] } {
  const { inferredLock } = trace.header;
  if (inferredLock === undefined) return { certain: violations, unjudged: [] };
  const lostAtMs = trackLostAtMs(trace);
  const certain = violations.filter(
    (violation) =>
      (violation.atMs < lostAtMs || !KINDS_THAT_NEED_THE_LOCK.includes(violation.kind)) &&
      !(inferredLock.hasDeadlineInValue && clearsAbandonedLock(violation, trace.facts)),
  );
  const open = lostAtMs === Infinity ? [] : KINDS_THAT_NEED_THE_LOCK;
  return { certain, unjudged: open.filter((kind) => !certain.some((violation) => violation.kind === kind)) };
}

/** The time from which the trace no longer says for sure who holds the lock. */
export function trackLostAtMs({ header, cast, facts }: Trace): number {
  if (header.inferredLock === undefined) return Infinity;
  if (header.inferredLock.keys.length === 0) return 0;
  const locks = new Locks(cast);
  // Writing over another's lock takes it only if the writer then goes inside. The loser of a GETSET does not.
  const overwrites = new Map<string, number>();
  let lostAtMs = Infinity;
  for (const fact of facts) {
    if (fact.kind === "lock" && isOverwrite(fact, locks) && !overwrites.has(fact.by))
      overwrites.set(fact.by, fact.atMs);
    else if (fact.kind === "enter") overwrites.delete(fact.client);
    else if (fact.kind === "setback") lostAtMs = Math.min(lostAtMs, overwrites.get(fact.client) ?? Infinity);
    else if (fact.kind === "lost-track") lostAtMs = Math.min(lostAtMs, fact.atMs);
    locks.apply(fact);
  }
  return Math.min(lostAtMs, ...overwrites.values());
}

function isOverwrite(event: EventOf<"lock">, locks: Locks): event is EventOf<"lock"> & { by: string } {
  const former = locks.of(event.key).on(event.server);
  return event.change === "set" && event.by !== null && former !== null && !former.owners.includes(event.by);
}

/** A lock that keeps its deadline in its value is cleared by the next client, which is no wrong release. */
const clearsAbandonedLock = (violation: Violation, facts: readonly TraceEvent[]): boolean =>
  violation.kind === "wrong-release" &&
  violation.clients
    .slice(1)
    .every((owner) =>
      facts.some((fact) => fact.kind === "finish" && fact.client === owner && fact.index < violation.event),
    );
