import { renews } from "../../scenario/presets";
import { isOnRedis, recipeOf } from "../../scenario/recipes";
import { rosterOf, serviceCountOf } from "../../scenario/roster";
import type { Scenario } from "../../scenario/schema";
import type { Trace } from "../../trace/events";

/** Whether a program can lock in this way, around a `work` that it cannot see into. Takes the scenario as it is applied. */
export function isRunnable(scenario: Scenario): boolean {
  const { lock, shop } = scenario;
  const roster = rosterOf(scenario);
  const sharesProcess = serviceCountOf(scenario) < roster.length;
  return (
    isOnRedis(recipeOf(lock)) &&
    // The second hold is taken in the middle of the work.
    !shop.nested &&
    // A request is not told which client it is.
    roster.every(({ token }) => token === undefined) &&
    // `work` rejects in the same way whether it was fenced, which calls for a release, or failed.
    (lock.finally || lock.fencing === "off") &&
    // `work` stamps with a unique token of its own.
    (lock.token === "uuid" || lock.fencing !== "stamp") &&
    // A process tells its watchdogs apart by their tokens.
    !(lock.token === "constant" && renews(lock) && sharesProcess)
  );
}

/** Whether a stall caught a request as it took or released the lock. It holds up only the work of a program. */
export function stallsLocking({ header, facts }: Pick<Trace, "header" | "facts">): boolean {
  const locking = new Set<string>();
  for (const fact of facts) {
    if (fact.kind === "start" || fact.kind === "leave") locking.add(fact.client);
    if (fact.kind === "enter" || fact.kind === "finish") locking.delete(fact.client);
    const fault = fact.kind === "fault" ? header.faults[fact.fault] : undefined;
    if (fault?.type !== "stall" || !locking.has(fault.target)) continue;
    const { target, when } = fault;
    // The work passes these after it has left, and before it returns.
    if (
      when?.client !== target ||
      when.afterMs > 0 ||
      !["acted", "writing", "written"].includes(when.reaches)
    )
      return true;
  }
  return false;
}
