import { type AnyStateMachine, createMachine } from "xstate";
import { type States, step } from "./effects";
import type { Shape } from "./shape";

/** Something done once a period in the background, until it is told that there is no more point. */
function pulse(id: string, failed: States[string]): AnyStateMachine {
  const states: States = {
    resting: step({ type: "rest" }, { next: "beating" }),
    beating: step({ type: "beat" }, { yes: "resting", no: "stopped", failed: "failed" }),
    failed,
    stopped: step({ type: "stop" }, {}),
  };
  return createMachine({ id, initial: "resting", states });
}

/** Renews while the token matches. A renewal that fails is tried again a period later. */
export const WATCHDOG = pulse("watchdog", step({ type: "restAfterFailure" }, { next: "beating" }));

/** Redisson 3.6.5 gives up for good after one failed renewal. */
export const BRITTLE_WATCHDOG = pulse("watchdog", { always: "stopped" });

/** A ZooKeeper client that gets no answer tries the next server at once. */
export const HEARTBEAT = pulse("heartbeat", { always: "beating" });

/** What runs in the background beside a buyer of this shape. */
export function pulseMachinesOf({ family, renewal }: Shape): AnyStateMachine[] {
  if (family === "zookeeper") return [HEARTBEAT];
  return { off: [], "until-deleting": [WATCHDOG], "until-released": [BRITTLE_WATCHDOG] }[renewal];
}
