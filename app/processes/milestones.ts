import { signatureOf } from "../../sim/clients/locks/program/profile";
import type { Request } from "../../sim/clients/locks/program/request";
import type { Service } from "../../sim/clients/service";
import { majorityOf } from "../../sim/collections";
import type { Milestone } from "../../sim/names";
import { masterCountOf } from "../../sim/scenario/recipes";
import type { Command } from "../../sim/trace/protocol";
import type { RedisProcess } from "./redis-process";
import type { Stage } from "./stage";

/** Tells one service's requests what its commands mean to them: a grant, a refusal or a release. */
export class Milestones {
  private readonly releasing = new Set<Request>();

  constructor(
    private readonly stage: Stage,
    private readonly service: Service,
    private readonly requests: readonly Request[],
  ) {}

  beforeSending(commands: readonly Command[]): void {
    const { profile } = this.stage.world;
    if (!commands.some((command) => profile?.releases.has(signatureOf(command)))) return;
    const holders = this.requests.filter((request) => request.hasWorked && !this.releasing.has(request));
    const holder = this.onlyOne(holders, "deleting");
    if (holder === undefined) return;
    this.releasing.add(holder);
    holder.onReleasing();
  }

  /** `write` gives the command to the server. Its reply waits until `then`, when its effect is known. */
  deliver(command: Command, master: RedisProcess, write: () => Promise<void>, then: () => void): void {
    const { requests, service } = this;
    const { scenario, profile, recorder } = this.stage.world;
    const masterCount = masterCountOf(scenario.lock);
    const isSure = requests.length === 1;
    const client = requests.at(-1)?.client ?? service.clients[0]?.id ?? service.name;
    master.watch.aroundCommand({ client, isSure }, write, (isGranted) => {
      const takers = requests.filter(({ hasWorked, isSettled }) => !hasWorked && (isSure || !isSettled));
      if (isGranted) this.onlyOne(takers, "granted")?.onGrant(master.name, majorityOf(masterCount));
      // Of several masters, one may refuse while the try succeeds.
      else if (isSure && takers.length > 0 && masterCount === 1 && profile?.takes.has(signatureOf(command)))
        recorder.record({ kind: "setback", client, why: "refused" });
      then();
    });
  }

  private isAwaited({ client }: Request, milestone: Milestone): boolean {
    return this.stage.world.faults.some(({ when }) => when?.client === client && when.reaches === milestone);
  }

  /** A shared socket does not say which request a command is for, and a fault must not strike at a guess. */
  private onlyOne(candidates: readonly Request[], milestone: Milestone): Request | undefined {
    if (candidates.length <= 1) return candidates[0];
    if (candidates.some((request) => this.isAwaited(request, milestone)))
      this.stage.session.end({ code: "shared-milestone" });
    return undefined;
  }
}
