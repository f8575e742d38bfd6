import { policyOf, waitsForReplicas } from "../../../scenario/policy";
import { renews } from "../../../scenario/presets";
import { recipeOf } from "../../../scenario/recipes";
import type { Design } from "../../machines/shape";
import { setback, step } from "../../machines/states";
import { type Family, perService } from "../family";
import { confirming, renewing } from "../redis-states";
import { FairLock } from "./fair-lock";
import { RedissonLock } from "./redisson-lock";
import { Subscriptions } from "./subscriptions";

interface RedissonShape {
  readonly waitsForReplicas: boolean;
  readonly retriesOnError: boolean;
  /** The request fails after so many failed tries in a row. */
  readonly countsRetries: boolean;
  readonly retriesOnSubscribe: boolean;
}

export function redissonShapeOf(design: Design): RedissonShape {
  const { retryOnError } = policyOf(design.lock);
  return {
    waitsForReplicas: waitsForReplicas(design),
    retriesOnError: retryOnError !== false,
    countsRetries: typeof retryOnError === "number",
    retriesOnSubscribe: design.lock.retryOnSubscribe,
  };
}

/** Redisson's lock and its fair lock. One who is refused subscribes, and sleeps until it hears of a release. */
export const redisson: Family<RedissonLock, RedissonShape> = {
  shapeOf: redissonShapeOf,

  states: (lock, shape) => ({
    taking({ held, busy, error }) {
      const { waitsForReplicas, retriesOnError, countsRetries, retriesOnSubscribe } = shape;
      const retry = countsRetries ? "retrying" : "backingOff";
      const afterError = retriesOnError ? retry : "failing";
      return {
        trying: step(lock("take"), {
          yes: waitsForReplicas ? "confirming" : "unsubscribing",
          no: setback("refused", "subscribing"),
          failed: setback("failed", afterError),
        }),
        // A new subscriber tries again at once: the release may have come before the subscription.
        subscribing: step(lock("subscribe"), {
          yes: retriesOnSubscribe ? "trying" : "waiting",
          next: "waiting",
          failed: afterError,
          giveUp: "leaving",
        }),
        waiting: step(lock("awaitTurn"), { next: "trying", giveUp: "leaving" }),
        ...(waitsForReplicas && confirming(lock, "unsubscribing", retry)),
        ...(countsRetries && { retrying: step(lock("spendRetry"), { yes: "backingOff", no: "failing" }) }),
        backingOff: step(lock("backOff"), { next: "trying", giveUp: "leaving" }),
        unsubscribing: step(lock("stopWaiting"), { next: held }),
        leaving: step(lock("abandon"), { next: busy, failed: busy }),
        ...((countsRetries || !retriesOnError) && {
          failing: step(lock("abandon"), { next: error, failed: error }),
        }),
      };
    },
    ...renewing(lock, shape),
  }),

  deploy(world, services) {
    const servers = world.backend.createRedis(1, services);
    const subscriptionsOf = perService(({ service }) => new Subscriptions(service));
    const Kind = recipeOf(world.scenario.lock).isFair ? FairLock : RedissonLock;
    return {
      servers,
      createLock: (thread, token) => new Kind(thread, token, servers, subscriptionsOf(thread)),
    };
  },

  scripts(lock) {
    const renew = renews(lock) && "reentrant-renew";
    if (!recipeOf(lock).isFair) return ["reentrant-release", "reentrant-take", renew];
    const mayLeave =
      lock.maxTries !== undefined || lock.maxWaitMs !== undefined || policyOf(lock).retryOnError !== true;
    return ["fair-release", "fair-take", mayLeave && "fair-leave", renew];
  },
};
