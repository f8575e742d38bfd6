import { pulseMachine } from "../machines/pulse-machine";
import type { Shape } from "../machines/shape";
import {
  type Ask,
  type Edge,
  type LockStates,
  type State,
  type States,
  setback,
  step,
} from "../machines/states";

/** Renews while the token matches. A renewal that fails is tried again a period later. */
export const WATCHDOG = pulseMachine("watchdog", { entry: "restAfterFailure", on: { next: "beating" } });

/** Redisson 3.6.5 gives up for good after one failed renewal. */
export const BRITTLE_WATCHDOG = pulseMachine("watchdog", { always: "stopped" });

export function renewing(
  lock: Ask<"startRenewal" | "stopRenewal" | "checkRenewal">,
  { renewal, abortsOnLoss }: Shape,
): Pick<LockStates, "watchdog" | "checkAfterWork" | "pulse"> {
  if (renewal === "off") return {};
  const outlastsRelease = renewal === "until-released";
  return {
    watchdog: { start: lock("startRenewal"), stop: lock("stopRenewal"), outlastsRelease },
    checkAfterWork: abortsOnLoss ? lock("checkRenewal") : undefined,
    pulse: outlastsRelease ? BRITTLE_WATCHDOG : WATCHDOG,
  };
}

/** Removes a key that the client may not use. */
export const undoing = (lock: Ask<"undo">, then: string): State =>
  step(lock("undo"), { yes: then, no: then, failed: then });

/** With WAIT, a grant counts only once enough replicas have it. */
export function confirming(lock: Ask<"confirm" | "undo">, held: Edge, retry: string): States {
  const undo = setback("unreplicated", "undoing");
  return {
    confirming: step(lock("confirm"), { yes: held, no: undo, failed: undo }),
    undoing: undoing(lock, retry),
  };
}
