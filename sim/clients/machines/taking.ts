import type { AnyStateNodeConfig } from "xstate";
import type { FamilyName } from "../../scenario/recipes";
import type { Setback } from "../../trace/events";
import { type Edge, lock, reach, type States, step } from "./effects";
import type { Shape } from "./shape";

/** Where the machine goes once it has the lock, has given up, or may not retry a try that failed. */
export interface Exits {
  readonly held: Edge;
  readonly busy: Edge;
  readonly error: Edge;
}

/** The first state listed is the initial one. */
type Part = (shape: Shape, exits: Exits) => States;

const setback = (why: Setback, target: string): Edge => ({
  target,
  actions: { type: "setback", params: why },
});

/** With WAIT, a grant counts only once enough replicas have it. */
function confirmation(
  { waitsForReplicas }: Shape,
  held: Edge,
  retry: string,
): { granted: Edge; states: States } {
  if (!waitsForReplicas) return { granted: held, states: {} };
  const undo = setback("unreplicated", "undoing");
  return {
    granted: "confirming",
    states: {
      confirming: step(lock("confirm"), { yes: held, no: undo, failed: undo }),
      undoing: undoing(retry),
    },
  };
}

const undoing = (then: string): AnyStateNodeConfig =>
  step(lock("undo"), { yes: then, no: then, failed: then });

const nothing: Part = (_shape, { held }) => ({ granted: step(reach("granted"), { next: held }) });

const mutex: Part = (_shape, { held, busy }) => ({
  trying: step(lock("take"), { yes: "granted", no: setback("refused", "waiting") }),
  waiting: step(lock("awaitTurn"), { next: "trying", giveUp: "leaving" }),
  leaving: step(lock("abandon"), { next: busy }),
  granted: step(reach("granted"), { next: held }),
});

const polling: Part = (shape, { held, busy, error }) => {
  const { granted, states } = confirmation(shape, held, "backingOff");
  const { separateExpiry, retriesOnError } = shape;
  const failed = setback("failed", retriesOnError ? "backingOff" : "failing");
  return {
    trying: step(lock("take"), {
      yes: separateExpiry === "never" ? granted : "expiring",
      no: setback("refused", separateExpiry === "always" ? "expiringAnyway" : "backingOff"),
      failed,
    }),
    ...(separateExpiry !== "never" && { expiring: step(lock("setExpiry"), { yes: granted, failed }) }),
    ...(separateExpiry === "always" && {
      expiringAnyway: step(lock("setExpiry"), { yes: "backingOff", failed: "backingOff" }),
    }),
    ...states,
    backingOff: step(lock("backOff"), { next: "trying", giveUp: busy }),
    ...(!retriesOnError && { failing: { always: error } }),
  };
};

function voting({ waitsForAllVotes }: Shape, won: Edge): States {
  const results = { yes: won, no: setback("refused", "undoing"), failed: setback("failed", "undoing") };
  if (!waitsForAllVotes) return { trying: step(lock("take"), results) };
  return {
    trying: step(lock("collectVotes"), { next: "counting", failed: "counting" }),
    counting: step(lock("countVotes"), results),
  };
}

const majority: Part = (shape, { held, busy }) => ({
  ...voting(shape, shape.checksValidity ? "validating" : held),
  ...(shape.checksValidity && {
    validating: step(lock("checkValidity"), { yes: held, no: setback("stale", "undoing") }),
  }),
  undoing: undoing("backingOff"),
  backingOff: step(lock("backOff"), { next: "trying", giveUp: busy }),
});

const subscribing: Part = (shape, { held, busy, error }) => {
  const { retriesOnError, countsRetries } = shape;
  const retry = countsRetries ? "retrying" : "backingOff";
  const afterError = retriesOnError ? retry : "failing";
  const { granted, states } = confirmation(shape, "unsubscribing", retry);
  return {
    trying: step(lock("take"), {
      yes: granted,
      no: setback("refused", "subscribing"),
      failed: setback("failed", afterError),
    }),
    // A new subscriber tries again at once: the release may have come before the subscription.
    subscribing: step(lock("subscribe"), {
      yes: shape.retriesOnSubscribe ? "trying" : "waiting",
      next: "waiting",
      failed: afterError,
      giveUp: "leaving",
    }),
    waiting: step(lock("awaitTurn"), { next: "trying", giveUp: "leaving" }),
    ...states,
    ...(countsRetries && { retrying: step(lock("spendRetry"), { yes: "backingOff", no: "failing" }) }),
    backingOff: step(lock("backOff"), { next: "trying", giveUp: "leaving" }),
    unsubscribing: step(lock("stopWaiting"), { next: held }),
    leaving: step(lock("abandon"), { next: busy, failed: busy }),
    ...((countsRetries || !retriesOnError) && {
      failing: step(lock("abandon"), { next: error, failed: error }),
    }),
  };
};

const queueing: Part = (_shape, { held, busy }) => {
  const failed = setback("failed", "backingOff");
  return {
    creating: step(lock("enqueue"), { yes: "listing", failed }),
    listing: step(lock("take"), {
      yes: held,
      no: setback("refused", "watching"),
      missing: "creating",
      failed,
    }),
    watching: step(lock("watch"), { yes: "waiting", no: "listing", failed, giveUp: "leaving" }),
    waiting: step(lock("awaitTurn"), { next: "listing", giveUp: "leaving" }),
    // A create whose reply was lost may have worked, so a retry looks for the node first.
    backingOff: step(lock("backOff"), { next: "listing", giveUp: "leaving" }),
    leaving: step(lock("abandon"), { yes: busy, failed: busy }),
  };
};

const PARTS: Record<FamilyName, Part> = {
  none: nothing,
  mutex,
  key: polling,
  redlock: majority,
  redisson: subscribing,
  zookeeper: queueing,
};

export function taking(shape: Shape, exits: Exits): AnyStateNodeConfig {
  const states = PARTS[shape.family](shape, exits);
  return { entry: lock("beginTaking"), initial: Object.keys(states)[0], states };
}
