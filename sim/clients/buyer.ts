import { Draws } from "../kernel/random";
import type { World } from "../run/world";
import type { Milestone } from "../scenario/names";
import type { RosterEntry } from "../scenario/roster";
import { integerIn, isError, type Reply } from "../servers/protocol";
import type { Server } from "../servers/server";
import type { Lock } from "./locks/lock";
import type { Answer, Effect } from "./machines/effects";
import { FAILED, NEXT, NO, type Outcome, type Signal, THROW, YES } from "./machines/signals";
import type { Service } from "./service";
import { Thread } from "./thread";
import { tokenFor } from "./tokens";
import { type Credentials, judgeStore, readCommand, writeCommand } from "./workloads/sale/sale";

/** What all the buyers of one run have in common. */
export interface Sale {
  readonly world: World;
  readonly store: readonly [Server];
  createLock(buyer: Thread, token: string): Lock;
  /** Lets the faults that wait for this milestone strike. */
  onMilestone(buyer: Buyer, milestone: Milestone): void;
}

/** Business code runs, and so can throw, only right after these. */
const runsBusinessCode = (milestone: Milestone): boolean =>
  milestone === "acquired" || milestone === "read" || milestone === "writing" || milestone === "written";

/** One request: it carries out what the buyer machine decides, and knows only its own replies. */
export class Buyer extends Thread {
  private mustThrow = false;
  private hasThrown = false;
  private request = 0;
  /** The hold that the machine is acting on: the outer one, or the one nested in it. */
  private lock!: Lock;
  private outerLock!: Lock;
  private credentials!: Credentials;
  private stockRead = 0;
  private granted = false;
  private inside = false;
  private mayReleaseAtMs = 0;
  private finished = false;

  constructor(
    private readonly sale: Sale,
    private readonly entry: RosterEntry,
    service: Service,
  ) {
    super(sale.world, service, entry.id);
  }

  begin(): void {
    this.world.recorder.record({ kind: "start", client: this.client });
    this.request = ++this.service.requests;
    this.outerLock = this.createLock(0);
    this.lock = this.outerLock;
    this.credentials = { token: this.lock.token, fence: 0 };
    this.start(this.world.setup.machine);
  }

  /** Returns the function that says whether it has thrown. */
  throwNext(): () => boolean {
    this.mustThrow = true;
    return () => this.hasThrown;
  }

  /** Its service has crashed. */
  die(): void {
    this.leave();
    this.finish("crashed");
  }

  override onGranted(): void {
    // Only the first grant is a milestone: a client that keeps being granted in vain makes no progress.
    if (this.granted) return;
    this.granted = true;
    this.pass("granted");
  }

  protected perform(effect: Effect): Outcome {
    const { world, client, sale } = this;
    switch (effect.type) {
      case "lock":
        return this.lock.perform(effect.params);
      case "setback":
        world.recorder.record({ kind: "setback", client, why: effect.params });
        return undefined;
      case "reach":
        return this.reach(effect.params);
      case "enter":
        return this.enter(false);
      case "enterRegardless":
        return this.enter(true);
      case "readStock":
        return this.ask(sale.store, "read", readCommand(world, this.credentials), (reply) =>
          this.onStock(reply),
        );
      case "checkStock":
        return this.stockRead > 0 ? YES : NO;
      case "work":
        return this.busyFor(this.workMs());
      case "awaitCommit":
        return this.busyFor(world.scenario.shop.commitLateMs);
      case "linger":
        return this.busyFor(Math.max(0, this.mayReleaseAtMs - world.scheduler.nowMs));
      case "writeStock":
        return this.ask(
          sale.store,
          "write",
          writeCommand(world, this.credentials, this.stockRead),
          judgeStore,
        );
      case "leave":
        return this.leave();
      case "nest":
        if (world.setup.shape.nesting === "competes") this.lock = this.createLock(1);
        world.recorder.record({ kind: "nest", client });
        return undefined;
      case "nested":
        world.recorder.record({ kind: "nested", client });
        return undefined;
      case "unnest":
        this.lock = this.outerLock;
        return undefined;
      case "answer":
        return this.finish(effect.params);
      default:
        throw new Error(`A buyer has no effect "${effect.type}".`);
    }
  }

  private createLock(depth: number): Lock {
    const token =
      this.entry.token ?? tokenFor(this.world.scenario.lock.token, this.client, this.request, depth);
    return this.sale.createLock(this, token);
  }

  private pass(milestone: Milestone): void {
    const { scheduler, recorder } = this.world;
    recorder.record({ kind: "milestone", client: this.client, milestone });
    scheduler.progressMs = scheduler.nowMs;
    this.sale.onMilestone(this, milestone);
  }

  /** A fault at the milestone may stop the request before it takes its next step. */
  private reach(milestone: Milestone): Outcome {
    this.pass(milestone);
    if (milestone === "done") return undefined;
    if (this.gate.blocker === null) return this.signalAfter(milestone);
    return this.resumeAfter(milestone);
  }

  private resumeAfter(milestone: Milestone): undefined {
    this.world.scheduler.whenOpen(this.gate, () => this.run(this.signalAfter(milestone)));
  }

  private signalAfter(milestone: Milestone): Signal {
    if (!this.mustThrow || !runsBusinessCode(milestone)) return NEXT;
    this.world.recorder.record({ kind: "throw", client: this.client });
    this.hasThrown = true;
    return THROW;
  }

  private enter(regardless: boolean): undefined {
    this.inside = true;
    this.mayReleaseAtMs = this.world.scheduler.nowMs + this.world.scenario.lock.minHoldMs;
    // A nested hold draws a newer number, but it is this one that vouches for the read.
    this.credentials = { token: this.lock.token, fence: this.lock.fence };
    this.world.recorder.record({ kind: "enter", client: this.client, regardless });
  }

  private leave(): undefined {
    if (this.inside) this.world.recorder.record({ kind: "leave", client: this.client });
    this.inside = false;
  }

  private finish(result: Answer | "crashed"): undefined {
    if (!this.finished) this.world.recorder.record({ kind: "finish", client: this.client, result });
    this.finished = true;
  }

  private onStock(reply: Reply): Signal {
    if (isError(reply)) return judgeStore(reply);
    const stock = integerIn(reply);
    this.stockRead = stock ?? 0;
    return stock === undefined ? FAILED : YES;
  }

  private workMs(): number {
    const { workMs } = this.entry;
    if (typeof workMs === "number") return workMs;
    return new Draws(this.world.scenario.seed, "work", this.client).between(workMs.minMs, workMs.maxMs);
  }

  private busyFor(durationMs: number): undefined {
    this.world.scheduler.await(this.startTimer(durationMs, NEXT));
  }
}
