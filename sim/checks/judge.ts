import type { ClientResult, ScriptName } from "../scenario/names";
import type { Scenario } from "../scenario/schema";
import type { Trace } from "../trace/events";
import { Locks } from "../trace/locks";
import { deadlocks } from "./deadlock";
import { failedScripts } from "./failed-scripts";
import { LostLocks } from "./lost-lock";
import { overlap } from "./overlap";
import { Ledger } from "./oversell";
import type { Doubt, Verdict, Violation } from "./verdict";
import { wrongRelease } from "./wrong-release";

/** All that the checks may know of a scenario. The preset is not part of it. */
export interface Terms {
  readonly shop: Pick<Scenario["shop"], "stock">;
  readonly lock: Pick<Scenario["lock"], "ttlMs">;
  readonly faults: readonly unknown[];
  /** Indexes of the faults whose target the run lacks. */
  readonly targetless?: readonly number[];
  /** Those that fired, but still wait for the message or milestone that they would strike. */
  readonly waiting?: readonly number[];
  /** Given if a script may fail, which only the trace's messages show. */
  readonly scriptNameOf?: (source: string) => ScriptName | undefined;
}

/** Goes through the facts once, and shows each to the checks that it concerns. */
export function judge(trace: Pick<Trace, "cast" | "facts" | "forEachEvent">, terms: Terms): Verdict {
  const { cast, facts } = trace;
  const { shop, lock, faults, targetless = [], waiting = [], scriptNameOf } = terms;
  const violations: Violation[] = [];
  const report = (violation: Violation | null): void => {
    if (violation !== null) violations.push(violation);
  };
  const locks = new Locks(cast);
  const lostLocks = cast.masters.length === 0 ? null : new LostLocks(locks, report);
  const ledger = new Ledger(shop.stock);
  const inside = new Set<string>();
  const order: string[] = [];
  const fired = faults.map(() => false);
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
      case "finish":
        clients.set(fact.client, fact.result);
        break;
      case "fault":
        fired[fact.fault] = true;
    }
  }
  const stuckLocks = deadlocks(facts, locks, lock.ttlMs);
  violations.push(...stuckLocks);

  const { sold, left, oversold, vanished, customers } = ledger;
  const end = facts.at(-1);
  const isCutShort = end?.kind === "end" && end.why === "budget";
  const doubt = isCutShort ? "budget" : stuckLocks.length === 0 ? doubtAbout(clients, locks) : null;
  const unfired = fired.map((_, index) => index).filter((index) => !fired[index]);
  return {
    sold,
    left,
    oversold,
    vanished,
    untold: customers.filter((id) => clients.get(id) !== "bought" && clients.get(id) !== "stuck"),
    violations,
    clients,
    order,
    doubt,
    unfired,
    missed: [...unfired.filter((index) => !targetless.includes(index)), ...waiting].sort((a, b) => a - b),
    failedScripts: scriptNameOf ? failedScripts(trace, scriptNameOf) : [],
  };
}

function doubtAbout(clients: Verdict["clients"], atEnd: Locks): Doubt | null {
  for (const result of clients.values()) if (result === "stuck") return "stuck";
  return atEnd.all.some((lock) => lock.isBlocked) ? "lock-taken" : null;
}
