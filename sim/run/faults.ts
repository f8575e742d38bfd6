import type { Buyer } from "../clients/buyer";
import { driftMs } from "../clients/locks/redlock/redlock";
import { Service } from "../clients/service";
import { getOrAdd } from "../collections";
import type { Process } from "../kernel/process";
import type { Gate } from "../kernel/task";
import type { Milestone } from "../scenario/names";
import type { Fault } from "../scenario/schema";
import { RedisServer } from "../servers/cluster/redis-server";
import { Store } from "../servers/store";
import type { World } from "./world";

/** What faults can act on. */
export interface Targets {
  buyer(id: string): Buyer | undefined;
  /** A client's name stands for its service. */
  process(name: string): Process | undefined;
  buyersOn(process: Process): readonly Buyer[];
  /** Tells the lock servers that who is running, or who reaches whom, has changed. */
  review(): void;
}

/** What a fault is handed as it strikes. */
interface Sequel {
  /** Schedules its end, once any `booting` process is ready. */
  endAfter(durationMs: number, end: () => void, booting?: Process): void;
  /** Says that it does nothing until a next message or milestone, which may never come. */
  lieInWait(hasStruck: () => boolean): void;
}

/** Does the damage. */
type Strike = (sequel: Sequel) => void;

export class Faults {
  /** The faults that wait for a milestone, by client. */
  private readonly waiting = new Map<string, { fault: Fault; fire: () => void }[]>();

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
      else getOrAdd(this.waiting, fault.when.client, () => []).push({ fault, fire });
    });
  }

  onMilestone(client: string, milestone: Milestone): void {
    const waiting = this.waiting.get(client);
    if (waiting === undefined) return;
    for (const { fault, fire } of waiting) {
      if (fault.when?.reaches !== milestone) continue;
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
      endAfter: (durationMs, end, booting) => {
        const recover = (): void => {
          recorder.record({ kind: "recover", fault });
          end();
          this.targets.review();
        };
        this.after(durationMs, booting === undefined ? recover : () => booting.boot(recover));
      },
      lieInWait: (hasStruck) => this.world.lyingInWait.push({ fault, hasStruck }),
    });
    this.targets.review();
    // What the milestone's client or server does next follows from the milestone, not from the fault.
    scheduler.cause = cause;
  }

  /** Returns nothing if the preset lacks the fault's target. */
  private aim(fault: Fault): Strike | undefined {
    const { targets } = this;
    const { network } = this.world;
    switch (fault.type) {
      case "crash": {
        const process = targets.process(fault.target);
        return process && this.crash(process, fault.restartMs);
      }
      case "pause": {
        const process = targets.process(fault.target);
        return process && this.stop(process.gate, process, fault.durationMs);
      }
      case "stall": {
        const buyer = targets.buyer(fault.target);
        return buyer && this.stop(buyer.gate, buyer.service, fault.durationMs);
      }
      case "throw": {
        const buyer = targets.buyer(fault.target);
        return buyer && (({ lieInWait }) => lieInWait(buyer.throwNext()));
      }
      case "partition":
        return this.partition(fault.between, fault.durationMs);
      case "delay":
      case "drop": {
        const from = targets.process(fault.from);
        const to = targets.process(fault.to);
        if (from === undefined || to === undefined) return undefined;
        return ({ lieInWait }) =>
          lieInWait(
            fault.type === "drop" ? network.dropNext(from, to) : network.delayNext(from, to, fault.byMs),
          );
      }
      case "clock-jump": {
        // Only Redis's lock keys run on a wall clock; any other server shrugs the jump off.
        const server = targets.process(fault.target);
        return server && (() => server instanceof RedisServer && server.jumpClock(fault.byMs));
      }
      case "evict": {
        const server = targets.process(fault.target);
        if (server instanceof RedisServer) return () => server.evictLock();
        return server instanceof Store ? () => {} : undefined;
      }
    }
  }

  private crash(process: Process, restartMs: number | undefined): Strike {
    const { recorder, scenario } = this.world;
    const { ttlMs, delayedRestart } = scenario.lock;
    const leastDowntimeMs = delayedRestart && process instanceof RedisServer ? ttlMs + driftMs(ttlMs) : 0;
    return ({ endAfter }) => {
      if (!process.up) return;
      process.crash();
      recorder.record({ kind: "down", process: process.name });
      for (const buyer of this.targets.buyersOn(process)) buyer.die();
      if (restartMs === undefined || process instanceof Service) return;
      const restart = (): void => {
        process.restart();
        recorder.record({ kind: "up", process: process.name });
      };
      endAfter(Math.max(restartMs, leastDowntimeMs), restart, process);
    };
  }

  /** Shuts a process, or one thread of it, for a while. A crash in the meantime ends the matter. */
  private stop(gate: Gate, process: Process, durationMs: number): Strike {
    return ({ endAfter }) => {
      if (!process.up) return;
      const { incarnation } = process;
      gate.holds++;
      process.onPauseChange();
      endAfter(durationMs, () => {
        if (process.incarnation !== incarnation) return;
        this.world.scheduler.release(gate);
        process.onPauseChange();
      });
    };
  }

  private partition(
    between: readonly (readonly string[])[],
    durationMs: number | undefined,
  ): Strike | undefined {
    const [left = [], right = []] = between.map((names) =>
      names.flatMap((name) => this.targets.process(name) ?? []),
    );
    if (left.length === 0 || right.length === 0) return undefined;
    return ({ endAfter }) => {
      const heal = this.world.network.partition(left, right);
      if (durationMs !== undefined) endAfter(durationMs, heal);
    };
  }
}
