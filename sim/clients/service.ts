import type { Kernel } from "../kernel/kernel";
import { Process } from "../kernel/process";
import type { Listener } from "../servers/server";

/** One application process. Its requests share its pauses, its crashes and its connections. */
export class Service extends Process implements Listener {
  /** How many requests it has started. A thread id is unique only up to this count. */
  requests = 0;
  /** How far its wall clock is ahead. */
  clockSkewMs = 0;
  readonly clients: { readonly id: string; die(): void }[] = [];
  /**
   * The lock library, if it listens for messages. An object and not a callback: V8 puts a function
   * that is assigned to a property in its old generation, where it would keep the whole run alive.
   */
  library: Pick<Listener, "hear"> | null = null;

  override goDown(kernel: Kernel): void {
    super.goDown(kernel);
    for (const client of this.clients) client.die();
  }

  jumpClock(byMs: number): void {
    this.clockSkewMs += byMs;
  }

  hear(topic: string, message: string): void {
    this.library?.hear(topic, message);
  }
}
