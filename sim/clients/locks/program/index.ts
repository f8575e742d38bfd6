import { sandboxOf } from "../../../sandbox/loaded";
import type { Family } from "../family";
import type { Lock } from "../lock";

export const program: Family<Lock> = {
  states: () => ({ taking: () => ({ calling: {} }) }),
  deploy(world) {
    sandboxOf(world.scenario.program);
    throw new Error("Programs do not run yet.");
  },
};
