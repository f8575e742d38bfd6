import { renews } from "../../scenario/presets";
import { type FamilyName, type Reentry, recipeOf } from "../../scenario/recipes";
import type { LockOptions, Scenario } from "../../scenario/schema";

/** The sections of a scenario, as it is applied, that can change a machine. */
export type Design = Pick<Scenario, "lock" | "workload" | "shop" | "redis">;

/** What changes a buyer's states under many locks. Times and counts do not. A family and a workload add their own. */
export interface Shape {
  readonly family: FamilyName;
  readonly onBusy: LockOptions["onBusy"];
  /** Redisson 3.6.5 stops its watchdog only once an unlock has succeeded. */
  readonly renewal: "off" | "until-deleting" | "until-released";
  readonly abortsOnLoss: boolean;
  readonly lingers: boolean;
  readonly releasesOnFailure: boolean;
  readonly nesting: Reentry | "off";
}

export function shapeOf({ lock, shop }: Design): Shape {
  const { family, reentry } = recipeOf(lock);
  const renewal = lock.redissonVersion === "3.6.5" ? "until-released" : "until-deleting";
  return {
    family,
    onBusy: lock.onBusy,
    renewal: renews(lock) ? renewal : "off",
    abortsOnLoss: lock.abortOnLoss,
    lingers: lock.minHoldMs > 0,
    releasesOnFailure: lock.finally,
    nesting: shop.nested ? reentry : "off",
  };
}
