import { type AnyStateMachine, createActor } from "xstate";
import type { Effect } from "../../sim/clients/machines/effects";
import type { Interpreter } from "../../sim/clients/machines/interpreter";
import { getOrAdd } from "../../sim/collections";

let effects: Effect[] = [];

const provided = new Map<AnyStateMachine, AnyStateMachine>();

/** Implements every action as "add it to the list". */
function collecting(machine: AnyStateMachine): AnyStateMachine {
  const actions = Object.keys(machine.implementations.actions).map((type) => [
    type,
    (_args: unknown, params: unknown) => effects.push({ type, params }),
  ]);
  return machine.provide({ actions: Object.fromEntries(actions) });
}

function effectsOf(step: () => void): Effect[] {
  effects = [];
  step();
  return effects;
}

/** The same machines on XState's stock actor runtime. */
export const actors: Interpreter = (machine) => {
  const actor = createActor(getOrAdd(provided, machine, () => collecting(machine)));
  return {
    start: () => effectsOf(() => actor.start()),
    send: (signal) => effectsOf(() => actor.send(signal)),
  };
};
