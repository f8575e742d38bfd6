import type { ClientResult } from "../names";
import type { EventOf, Trace } from "../trace/events";
import type { Header } from "../trace/header";
import { Locks } from "../trace/locks";
import { deadlocks } from "./deadlock";
import { Effects } from "./duplicate";
import { failedScripts } from "./failed-scripts";
import { LostLocks } from "./lost-lock";
import { overlap } from "./overlap";
import { Ledger } from "./oversell";
import { asFarAsKnown } from "./tracking";
import type { Doubt, Verdict, Violation } from "./verdict";
import { wrongRelease } from "./wrong-release";

/** Goes through the facts once, and shows each to the checks that it concerns. */
export function judge(trace: Trace): Verdict {
  const { header, cast, facts } = trace;
  const violations: Violation[] = [];
  const report = (violation: Violation | null): void => {
    if (violation !== null) violations.push(violation);
  };
  const locks = new Locks(cast);
  const lostLocks = cast.masters.length === 0 ? null : new LostLocks(locks, report);
  const ledger = new Ledger(header.stock);
  const effects = new Effects();
  const inside = new Set<string>();
  const order: string[] = [];
  const fired = header.faults.map(() => false);
  const clients = new Map<string, ClientResult>();
  for (const { id } of cast.clients) clients.set(id, "stuck");

  for (const fact of facts) {
    switch (fact.kind) {
      case "lock": {
        const former = locks.of(fact.key).on(fact.server);
        locks.apply(fact);
        report(wrongRelease(fact, former));
        lostLocks?.onLock(fact, former);
        break;
      }
      case "down":
      case "up":
      case "failover":
        locks.apply(fact);
        if (fact.kind !== "down") lostLocks?.checkAll(fact);
        break;
      case "enter":
        lostLocks?.onEnter(fact);
        report(overlap(fact, inside));
        inside.add(fact.client);
        order.push(fact.client);
        break;
      case "leave":
        lostLocks?.onLeave(fact.client);
        inside.delete(fact.client);
        break;
      case "stock":
        report(ledger.see(fact));
        break;
      case "effect":
        report(effects.see(fact));
        break;
      case "finish":
        clients.set(fact.client, fact.result);
        break;
      case "fault":
        fired[fact.fault] = true;
    }
  }
  violations.push(...deadlocks(facts, locks, header));
  const { certain, unjudged } = asFarAsKnown(trace, violations);

  const { sold, left, oversold, vanished, customers } = ledger;
  const last = facts.at(-1);
  const { why, waiting = [] }: Partial<EventOf<"end">> = last?.kind === "end" ? last : {};
  const isDeadlocked = certain.at(-1)?.kind === "deadlock";
  const doubt = why === "budget" ? "budget" : isDeadlocked ? null : doubtAbout(header, clients, order, locks);
  const unfired = fired.map((_, index) => index).filter((index) => !fired[index]);
  return {
    workload: header.effect?.workload ?? "sale",
    effects: effects.actors.length,
    sold,
    left,
    oversold,
    vanished,
    untold: header.effect
      ? effects.untold(clients)
      : customers.filter((id) => clients.get(id) !== "bought" && clients.get(id) !== "stuck"),
    violations: certain,
    unjudged,
    clients,
    order,
    doubt,
    unfired,
    missed: [...unfired.filter((index) => !header.targetless?.includes(index)), ...waiting].sort(
      (a, b) => a - b,
    ),
    failedScripts: failedScripts(trace),
  };
}

function doubtAbout(
  { inferredLock }: Header,
  clients: Verdict["clients"],
  order: Verdict["order"],
  atEnd: Locks,
): Doubt | null {
  for (const result of clients.values()) if (result === "stuck") return "stuck";
  // Code that throws before it takes its lock breaks no rule, and proves nothing.
  if (inferredLock && order.length === 0) return "nobody-inside";
  return !inferredLock?.hasDeadlineInValue && atEnd.all.some((lock) => lock.isBlocked) ? "lock-taken" : null;
}
