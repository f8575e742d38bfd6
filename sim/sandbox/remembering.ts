// Most of a search's schedules tell a service just what an earlier one did, as when it polls for a lock whose holder
// is frozen at one moment or another. A VM is deterministic, so it has to run only once it is told something new.

import { sum } from "d3-array";
import type { Place } from "../trace/events";
import type { Clock, Input, Output } from "./protocol";
import type { Sandbox, Vm, VmSnapshot } from "./vm";

/** Where a VM is after some inputs. Each snapshot that runs start from has a tree of these. */
interface State {
  next?: Map<string, Reached>;
  /** A root always has one. */
  snapshot?: VmSnapshot;
}

interface Reached extends State {
  readonly from: State;
  readonly input: Input;
  readonly clock: Clock;
  readonly outputs: readonly Output[];
}

interface MemoryLimits {
  readonly stateBytes: number;
  readonly snapshotBytes: number;
  /** A snapshot must spare replaying this many inputs, which is a few times what it costs. */
  readonly inputsPerSnapshot: number;
}

const USUAL_LIMITS: MemoryLimits = {
  stateBytes: 10 * 2 ** 20,
  snapshotBytes: 32 * 2 ** 20,
  inputsPerSnapshot: 50,
};
/** Apart from its texts. */
const BYTES_PER_STATE = 600;

/** What the VMs of one sandbox remember, within a fixed size. */
class Memory {
  private roots = new WeakMap<VmSnapshot, State>();
  private stateBytes = 0;
  /** The least lately used come first. */
  private readonly withSnapshots = new Set<State>();

  constructor(readonly limits: MemoryLimits) {}

  /** Once it is full, it starts afresh. */
  rootOf(snapshot: VmSnapshot): State {
    if (this.stateBytes > this.limits.stateBytes) {
      this.roots = new WeakMap();
      this.stateBytes = 0;
      this.withSnapshots.clear();
    }
    const root = this.roots.get(snapshot) ?? { snapshot };
    this.roots.set(snapshot, root);
    return root;
  }

  /** False if there is no room. */
  add(key: string, state: Reached): boolean {
    const textLength = sum(state.outputs, (output) =>
      "bytes" in output ? output.bytes.length : "text" in output ? output.text.length : 0,
    );
    this.stateBytes += BYTES_PER_STATE + 2 * key.length + textLength;
    if (this.stateBytes > this.limits.stateBytes) return false;
    state.from.next ??= new Map();
    state.from.next.set(key, state);
    return true;
  }

  keepSnapshotOf(state: State): void {
    const { withSnapshots, limits } = this;
    if (!("from" in state)) return;
    withSnapshots.delete(state);
    withSnapshots.add(state);
    for (const old of withSnapshots) {
      if (sum(withSnapshots, ({ snapshot }) => snapshot?.memory.length) <= limits.snapshotBytes) return;
      old.snapshot = undefined;
      withSnapshots.delete(old);
    }
  }
}

/** Of a way of `length` inputs, at 4, 16, 64… from its end, where that spares replaying at least `least`. */
const isWorthASnapshot = (left: number, length: number, least: number): boolean =>
  left > 1 && Number.isInteger(Math.log2(left) / 2) && length - left >= least;

class RememberingVm implements Vm {
  /** Where the run has got to. Undefined while nothing is being remembered, and the VM itself is there. */
  private state: State | undefined;
  /** Whether the VM itself has got that far. */
  private isInStep = true;

  constructor(
    private readonly vm: Vm,
    private readonly memory: Memory,
  ) {}

  get defaultExport(): Place {
    return this.vm.defaultExport;
  }

  send(input: Input, clock: Clock): readonly Output[] {
    const { state, vm, memory } = this;
    if (state === undefined) return vm.send(input, clock);
    const key = JSON.stringify([input, clock]);
    const known = state.next?.get(key);
    if (known !== undefined) {
      this.state = known;
      this.isInStep = false;
      return known.outputs;
    }
    this.catchUp();
    const next: Reached = { from: state, input, clock, outputs: vm.send(input, clock) };
    this.state = memory.add(key, next) ? next : undefined;
    return next.outputs;
  }

  save(): VmSnapshot {
    this.catchUp();
    return this.vm.save();
  }

  restore(snapshot?: VmSnapshot): void {
    this.state = snapshot && this.memory.rootOf(snapshot);
    this.isInStep = snapshot === undefined;
    if (this.isInStep) this.vm.restore();
  }

  /** Takes the VM from the last snapshot on the way, through the inputs since. */
  private catchUp(): void {
    if (this.isInStep) return;
    const { vm, memory } = this;
    const way: Reached[] = [];
    let start = this.state as State;
    for (; start.snapshot === undefined; start = (start as Reached).from) way.push(start as Reached);
    vm.restore(start.snapshot);
    memory.keepSnapshotOf(start);
    // The next run may turn off a little sooner, or much sooner. So snapshots thin out with the distance from here.
    for (let left = way.length - 1; left >= 0; left--) {
      const state = way[left] as Reached;
      vm.send(state.input, state.clock);
      if (!isWorthASnapshot(left, way.length, memory.limits.inputsPerSnapshot)) continue;
      state.snapshot = vm.save();
      memory.keepSnapshotOf(state);
    }
    this.isInStep = true;
  }
}

export function remembering({ vms }: Sandbox, limits = USUAL_LIMITS): Sandbox {
  const memory = new Memory(limits);
  return { vms: vms.map((vm) => new RememberingVm(vm, memory)) };
}
