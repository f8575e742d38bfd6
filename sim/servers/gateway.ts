import type { Kernel } from "../kernel/kernel";
import { GATEWAY } from "../names";
import { OK } from "../trace/protocol";
import { type Call, Server } from "./server";

/** Where a payment or a job has its effect. It knows nothing of locks, and forgets no key in a crash. */
export class Gateway extends Server {
  private readonly keysSeen = new Set<string>();

  constructor(kernel: Kernel) {
    super(GATEWAY, kernel);
  }

  receive(call: Call): void {
    const { recorder } = this.kernel;
    const [, idempotencyKey] = call.command;
    const isRepeat = idempotencyKey !== undefined && this.keysSeen.has(idempotencyKey);
    if (idempotencyKey !== undefined) this.keysSeen.add(idempotencyKey);
    recorder.execute(call.index, OK);
    recorder.record({ kind: "effect", client: call.client, action: isRepeat ? "absorbed" : "made" });
    this.reply(call, OK);
  }
}
