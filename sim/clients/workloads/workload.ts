import type { Process } from "../../kernel/process";
import type { ScriptName } from "../../names";
import type { Environment } from "../environment";
import type { OperationOf } from "../machines/effects";
import type { Design } from "../machines/shape";
import type { Ask, Hold, States } from "../machines/states";
import type { Thread } from "../thread";

/** All that a workload sees of the lock: what its request can show to prove that it is the latest holder. */
export interface Holder extends Thread {
  readonly token: string;
  readonly fence: number;
}

/** What a request does inside the lock. Its states compile only if `Work` has every operation that they ask for. */
export interface Workload<Work extends object, Own = object, Operation extends string = OperationOf<Work>> {
  /** Its options that change its states, as flags. There is one machine for each combination. */
  shapeOf?(design: Design): Own;
  /** From `acquired` to one of the hold's ends. */
  states(work: Ask<Operation>, hold: Hold, shape: Own): States;
  /** Starts the servers that the work acts on. */
  deploy(world: Environment): { readonly servers: readonly Process[]; createWork(holder: Holder): Work };
  /** The scripts that it can send with these options. `false` leaves one out. */
  scripts(design: Design): (ScriptName | false)[];
}

export type AnyWorkload = Workload<object, object, string>;
