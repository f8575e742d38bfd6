import { policyOf, waitsForReplicas } from "../../scenario/policy";
import { renews } from "../../scenario/presets";
import { type FamilyName, type Reentry, recipeOf } from "../../scenario/recipes";
import type { LockOptions, Scenario } from "../../scenario/schema";

/** Everything about a scenario that changes the buyer's state chart. Times and counts do not. */
export interface Shape {
  readonly family: FamilyName;
  readonly separateExpiry: "never" | "when-granted" | "always";
  readonly waitsForReplicas: boolean;
  readonly waitsForAllVotes: boolean;
  readonly checksValidity: boolean;
  readonly retriesOnError: boolean;
  /** The request fails after so many failed tries in a row. */
  readonly countsRetries: boolean;
  readonly retriesOnSubscribe: boolean;
  readonly onBusy: LockOptions["onBusy"];
  /** Redisson 3.6.5 stops its watchdog only once an unlock has succeeded. */
  readonly renewal: "off" | "until-deleting" | "until-released";
  readonly abortsOnLoss: boolean;
  readonly lingers: boolean;
  readonly checksOwner: boolean;
  readonly releasesOnFailure: boolean;
  readonly nesting: Reentry | "off";
  readonly commitsLate: boolean;
  /** The store checks and decrements in one script, so there is no read and no inside. */
  readonly atomic: boolean;
}

export function shapeOf({ lock, shop, redis }: Scenario): Shape {
  const { retryOnError } = policyOf(lock);
  const { family, reentry, expiry, tokenCheck, isAtomic = false } = recipeOf(lock);
  const renewal = lock.redissonVersion === "3.6.5" ? "until-released" : "until-deleting";
  const separateExpiry = lock.expireAlways ? "always" : "when-granted";
  return {
    family,
    separateExpiry: expiry === "separately" ? separateExpiry : "never",
    waitsForReplicas: waitsForReplicas({ lock, redis }),
    waitsForAllVotes: lock.waitForAll,
    checksValidity: family === "redlock" && lock.checkValidity,
    retriesOnError: retryOnError !== false,
    countsRetries: typeof retryOnError === "number",
    retriesOnSubscribe: lock.retryOnSubscribe,
    onBusy: lock.onBusy,
    renewal: renews(lock) ? renewal : "off",
    abortsOnLoss: lock.abortOnLoss,
    lingers: lock.minHoldMs > 0,
    checksOwner: tokenCheck === "get",
    releasesOnFailure: lock.finally,
    nesting: shop.nested ? reentry : "off",
    commitsLate: shop.commitLateMs > 0,
    atomic: isAtomic,
  };
}
