import { type Profile, signatureOf } from "../../sim/clients/locks/program/profile";
import type { Request } from "../../sim/clients/locks/program/request";
import { majorityOf } from "../../sim/collections";
import type { Fault } from "../../sim/faults";
import type { Milestone } from "../../sim/names";
import { masterCountOf } from "../../sim/scenario/recipes";
import { splitQualifiedKey } from "../../sim/servers/redis/databases";
import type { Command } from "../../sim/trace/protocol";
import type { RedisProcess } from "./redis-process";
import type { Stage } from "./stage";

/** A digest of the key's value, whatever its type, or nil if there is no such key. */
const DIGEST = `
  redis.call('SELECT', ARGV[1])
  local value = redis.call('DUMP', KEYS[1])
  return value and redis.sha1hex(value)`;

/** Finds `granted` and `deleting` in one service's commands, for the faults that wait for them. */
export class Milestones {
  private readonly releasing = new Set<Request>();

  constructor(
    private readonly stage: Stage,
    /** All that is taken from the simulation: the lock's keys, and the commands that release it. */
    private readonly lock: Pick<Profile, "keys" | "releases">,
    private readonly faults: readonly Fault[],
    private readonly requests: readonly Request[],
  ) {}

  beforeSending(commands: readonly Command[]): void {
    if (!commands.some((command) => this.lock.releases.has(signatureOf(command)))) return;
    const holders = this.requests.filter((request) => request.hasWorked && !this.releasing.has(request));
    const holder = this.onlyOne(holders, "deleting");
    if (holder === undefined) return;
    this.releasing.add(holder);
    holder.onReleasing();
  }

  /** Has commands written to the server. If they may take the lock, their replies wait until that is known. */
  deliver(master: RedisProcess, write: (written?: () => void) => void): void {
    const { time, world } = this.stage;
    const takers = this.requests.filter(({ hasWorked, isSettled }) => !hasWorked && !isSettled);
    if (!takers.some((taker) => this.isAwaited(taker, "granted"))) return void write();
    time.errand(
      async () => {
        const before = await this.digestsOn(master);
        await new Promise<void>((resolve) => write(resolve));
        // Redis serves every socket that is ready before it answers any, so it has now run them.
        await master.server.connections.call("PING");
        return (await this.digestsOn(master)).some((digest, at) => digest !== null && digest !== before[at]);
      },
      (isTaken) => {
        const taker = isTaken ? this.onlyOne(takers, "granted") : undefined;
        taker?.onGrant(master.name, majorityOf(masterCountOf(world.scenario.lock)));
      },
    );
  }

  private digestsOn({ server }: RedisProcess): Promise<unknown[]> {
    return Promise.all(
      this.lock.keys
        .map(splitQualifiedKey)
        .map(([db, key]) => server.connections.call("EVAL", DIGEST, "1", key, String(db))),
    );
  }

  private isAwaited({ client }: Request, milestone: Milestone): boolean {
    return this.faults.some(({ when }) => when?.client === client && when.reaches === milestone);
  }

  /** A shared socket does not say which request a command is for, and a fault must not strike at a guess. */
  private onlyOne(candidates: readonly Request[], milestone: Milestone): Request | undefined {
    if (candidates.length <= 1) return candidates[0];
    if (candidates.some((request) => this.isAwaited(request, milestone)))
      this.stage.session.end({ code: "shared-milestone" });
    return undefined;
  }
}
