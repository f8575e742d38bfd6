import type { Place } from "../trace/events";
import type { Clock, Input, Output } from "./protocol";

/** All of a VM's state. It can be put back into any VM of the same sandbox. */
export interface VmSnapshot {
  readonly memory: Uint8Array;
}

/** One service's Node. The same inputs from the same snapshot always give the same outputs. */
export interface Vm {
  /** Where a setup that cannot be used is said to be. */
  readonly defaultExport: Place;
  /** Throws a `ProgramStop` at a limit or a gap in the model. After that, only `restore` is of use. */
  send(input: Input, clock: Clock): readonly Output[];
  save(): VmSnapshot;
  /** Without a snapshot, it goes back to before `setup`. */
  restore(snapshot?: VmSnapshot): void;
}

/** A program that is ready to run. */
export interface Sandbox {
  /** At least as many as were asked for. */
  readonly vms: readonly Vm[];
}
