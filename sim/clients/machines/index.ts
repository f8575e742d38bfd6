import type { AnyStateMachine } from "xstate";
import { getOrAdd } from "../../collections";
import { familyOf } from "../locks";
import type { AnyWorkload } from "../workloads/workload";
import { buyerMachine } from "./buyer-machine";
import { type Design, shapeOf } from "./shape";

type Machines = readonly [buyer: AnyStateMachine, ...pulses: AnyStateMachine[]];

/** There are only so many shapes, which bounds this and the transitions cached for it. */
const built = new Map<AnyWorkload, Map<string, Machines>>();

/** The buyer's machine, and any that runs in the background beside it. */
export function machinesOf(design: Design, workload: AnyWorkload): Machines {
  const family = familyOf(design.lock);
  const shape = Object.assign(shapeOf(design), family.shapeOf?.(design));
  const workShape = workload.shapeOf?.(design) ?? {};
  const key = `${Object.values(shape)} ${Object.values(workShape)}`;
  const byShape = getOrAdd(built, workload, () => new Map<string, Machines>());
  return getOrAdd(byShape, key, (): Machines => {
    const lock = family.states((params) => ({ type: "lock", params }), shape);
    const buyer = buyerMachine(shape, lock, (hold) =>
      workload.states((params) => ({ type: "workload", params }), hold, workShape),
    );
    return lock.pulse ? [buyer, lock.pulse] : [buyer];
  });
}
