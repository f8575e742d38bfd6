import { getOrAdd } from "../collections";
import { descriptorOf, type Fault } from "../faults";
import type { Sequel } from "../faults/victims";
import type { Milestone } from "../names";
import { type Directory, victimOf } from "./victims";
import type { World } from "./world";

/** What faults can act on. */
export interface Targets extends Directory {
  /** Tells the lock servers that who is running, or who reaches whom, has changed. */
  review(): void;
}

/** Does the damage. */
type Strike = (sequel: Sequel) => void;

export class Faults {
  /** The faults that wait for a milestone, by client. */
  private readonly waiting = new Map<string, Set<{ fault: Fault; fire: () => void }>>();

  constructor(
    private readonly world: World,
    private readonly targets: Targets,
  ) {}

  /** Call before scheduling anything else: a fault comes first within its millisecond. */
  arm(): void {
    this.world.faults.forEach((fault, index) => {
      const strike = this.aim(fault);
      const fire = (): void => this.fire(index, strike as Strike);
      if (strike === undefined) this.world.targetless.push(index);
      else if (fault.when === undefined) this.after(fault.atMs ?? 0, fire);
      else getOrAdd(this.waiting, fault.when.client, () => new Set()).add({ fault, fire });
    });
  }

  onMilestone(client: string, milestone: Milestone): void {
    const waiting = this.waiting.get(client);
    if (waiting === undefined) return;
    for (const armed of waiting) {
      const { fault, fire } = armed;
      if (fault.when?.reaches !== milestone) continue;
      // A program's request can be done twice, and a fault strikes once.
      waiting.delete(armed);
      if (fault.when.afterMs === 0) fire();
      else this.after(fault.when.afterMs, fire);
    }
  }

  private after(delayMs: number, action: () => void): void {
    const { scheduler } = this.world;
    scheduler.await(scheduler.after(delayMs, null, action));
  }

  private fire(fault: number, strike: Strike): void {
    const { recorder, scheduler } = this.world;
    const { cause } = scheduler;
    recorder.record({ kind: "fault", fault });
    strike({
      endAfter: (durationMs, end, prepare) => {
        const recover = (): void => {
          recorder.record({ kind: "recover", fault });
          end();
          this.targets.review();
        };
        this.after(durationMs, prepare === undefined ? recover : () => prepare(recover));
      },
      lieInWait: (hasStruck) => this.world.lyingInWait.push({ fault, hasStruck }),
    });
    this.targets.review();
    // What the milestone's client or server does next follows from the milestone, not from the fault.
    scheduler.cause = cause;
  }

  /** Returns nothing if the preset lacks the fault's target. */
  private aim(fault: Fault): Strike | undefined {
    const { canStrike, strike } = descriptorOf(fault.type);
    const victim = victimOf(fault, this.world, this.targets);
    if (victim === undefined || canStrike?.(victim) === false) return undefined;
    return (sequel) => strike(victim, fault, sequel);
  }
}
