import { recipeOf } from "./recipes";
import type { LockOptions, Scenario } from "./schema";

/** The options whose defaults depend on the lock. A scenario leaves one out to get its lock's own. */
export type Policy = {
  readonly [Field in "waitReplicas" | "retryOnError" | "waiterGraceMs"]-?: NonNullable<LockOptions[Field]>;
};

/** What a lock does when no library decides for it. Version 1 files depend on these values. */
export const PLAIN_POLICY: Policy = { waitReplicas: 0, retryOnError: true, waiterGraceMs: 5000 };

const REDISSON_WAITER_GRACE_MS = 300_000;

function defaultPolicy(lock: LockOptions): Policy {
  if (recipeOf(lock).family !== "redisson") return PLAIN_POLICY;
  if (lock.redissonVersion === "3.6.5") return { waitReplicas: 0, retryOnError: 3, waiterGraceMs: 5000 };
  // The wait that is given to tryLock, if any, is also the waiter's allowance.
  const waiterGraceMs = lock.maxWaitMs || REDISSON_WAITER_GRACE_MS;
  return { waitReplicas: "connected", retryOnError: 4, waiterGraceMs };
}

export const policyOf = (lock: LockOptions, defaults: Policy = defaultPolicy(lock)): Policy => ({
  waitReplicas: lock.waitReplicas ?? defaults.waitReplicas,
  retryOnError: lock.retryOnError ?? defaults.retryOnError,
  waiterGraceMs: lock.waiterGraceMs ?? defaults.waiterGraceMs,
});

/** Whether a grant may be followed by WAIT. Takes the scenario as it is applied. */
export function waitsForReplicas({ lock, redis }: Pick<Scenario, "lock" | "redis">): boolean {
  const { waitReplicas } = policyOf(lock);
  return waitReplicas === "connected" ? redis.replicas > 0 : waitReplicas > 0;
}
