import { firstOf, getOrAdd } from "../../../collections";
import { NEXT } from "../../machines/signals";
import type { Service } from "../../service";
import type { Thread } from "../../thread";

/** One service's interest in one channel. A message wakes one of its waiters, not all of them. */
export class Subscription {
  readonly members = new Set<Thread>();
  readonly asleep = new Set<Thread>();
  /** Messages that came while every member was busy trying. */
  unclaimedMessages = 0;

  hear(): void {
    const sleeper = firstOf(this.asleep);
    if (sleeper === undefined) {
      this.unclaimedMessages++;
      return;
    }
    this.asleep.delete(sleeper);
    sleeper.wake(NEXT);
  }
}

/** The pub/sub side of one service's Redisson client. */
export class Subscriptions {
  private readonly byChannel = new Map<string, Subscription>();

  constructor(service: Service) {
    service.library = this;
  }

  hear(channel: string): void {
    this.byChannel.get(channel)?.hear();
  }

  join(channel: string, thread: Thread): Subscription {
    const subscription = getOrAdd(this.byChannel, channel, () => new Subscription());
    subscription.members.add(thread);
    return subscription;
  }

  /** Returns whether that was the channel's last member. */
  leave(channel: string, thread: Thread): boolean {
    const subscription = this.byChannel.get(channel);
    if (!subscription?.members.delete(thread)) return false;
    subscription.asleep.delete(thread);
    return subscription.members.size === 0 && this.byChannel.delete(channel);
  }
}
