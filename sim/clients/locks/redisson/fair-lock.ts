import { policyOf } from "../../../scenario/policy";
import type { Command } from "../../../trace/protocol";
import { NEXT, type Outcome } from "../../machines/signals";
import { RedissonLock } from "./redisson-lock";

/** Redisson's lock with a queue: a free lock goes only to the head, who has a channel of its own. */
export class FairLock extends RedissonLock {
  override beginTaking(): Outcome {
    this.world.bearers.set(this.token, this.thread.client);
    return super.beginTaking();
  }

  override abandon(): Outcome {
    this.stopWaiting();
    const command = this.world.scripts.command("fair-leave", this.keys, this.argsWith(this.channelPrefix));
    return this.thread.ask(this.masters, "cleanup", command, () => NEXT);
  }

  protected override get channel(): string {
    return this.channelPrefix + this.token;
  }

  protected override takeCommand(): Command {
    const args = this.argsWith(String(policyOf(this.options).waiterGraceMs));
    return this.world.scripts.command("fair-take", this.withCounter(this.keys), args);
  }

  protected override releaseCommand(): Command {
    return this.world.scripts.command("fair-release", this.keys, this.argsWith(this.channelPrefix));
  }

  private get channelPrefix(): string {
    return `${this.world.keys.channel}:`;
  }

  private get keys(): string[] {
    const { lock, queue, deadlines } = this.world.keys;
    return [lock, queue, deadlines];
  }

  private argsWith(last: string): string[] {
    return [this.token, this.ttl, String(this.world.scheduler.nowMs), last];
  }
}
