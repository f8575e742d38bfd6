import { type AnyStateMachine, setup } from "xstate";
import { type EffectOf, effect } from "./effects";
import type { Signal } from "./signals";

const actions = { beat: effect(), rest: effect(), restAfterFailure: effect(), stop: effect() };
const pulseSetup = setup({ types: { events: {} as Signal }, actions });

export type PulseEffect = EffectOf<typeof actions>;

/** Something done once a period in the background, until it is told that there is no more point. */
export const pulseMachine = (
  id: string,
  failed: Parameters<typeof pulseSetup.createStateConfig>[0],
): AnyStateMachine =>
  pulseSetup.createMachine({
    id,
    initial: "resting",
    states: {
      resting: { entry: "rest", on: { next: "beating" } },
      beating: { entry: "beat", on: { yes: "resting", no: "stopped", failed: "failed" } },
      failed,
      stopped: { entry: "stop" },
    },
  });
