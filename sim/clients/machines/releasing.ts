import type { Shape } from "./shape";
import { type BuyerEffect, type LockStates, reach, type State, step } from "./states";

interface Release {
  /** Where the machine goes, however it went: a failed release changes no answer. */
  readonly afterwards: string;
  /** The request's own release passes the `deleting` milestone. A nested one does not. */
  readonly outermost: boolean;
}

const RELEASE: BuyerEffect = { type: "lock", params: "release" };

export function releasing(
  { nesting, lingers }: Shape,
  { checkOwner, watchdog, handBack }: LockStates,
  { afterwards, outermost }: Release,
): State {
  const stopRenewal = watchdog && (outermost || nesting === "competes") ? [watchdog.stop] : [];
  const [stopBefore, stopAfter] = watchdog?.outlastsRelease ? [[], stopRenewal] : [stopRenewal, []];
  const notOwner = { target: afterwards, actions: stopRenewal };
  const announces = outermost && handBack === undefined;
  const deleting = announces ? "deleting" : "removing";
  const first = checkOwner ? "checking" : deleting;
  const waits = lingers && outermost;
  const release: State["entry"] = handBack
    ? { type: "lock", params: ({ context }) => handBack(context.answer).params }
    : [...(outermost ? [] : stopBefore), RELEASE];

  return {
    initial: waits ? "lingering" : first,
    states: {
      ...(waits && { lingering: step("linger", { next: first }) }),
      ...(checkOwner && { checking: step(checkOwner, { yes: deleting, no: notOwner, failed: notOwner }) }),
      ...(announces && { deleting: step([...stopBefore, reach("deleting")], { next: "removing" }) }),
      removing: step(release, {
        yes: { target: afterwards, actions: stopAfter },
        no: afterwards,
        failed: afterwards,
      }),
    },
  };
}
