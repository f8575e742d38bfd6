import { creationIdOf } from "../../../servers/zookeeper/node-queue";
import { LOCK_PATH } from "../../../servers/zookeeper/tree";
import type { Purpose } from "../../../trace/events";
import type { Reply } from "../../../trace/protocol";
import { GIVE_UP, MISSING, NEXT, NO, type Outcome, type Signal, YES } from "../../machines/signals";
import type { Thread } from "../../thread";
import { Lock } from "../lock";
import type { ZooKeeperSession } from "./zookeeper-session";

/** An ephemeral sequential node. The lowest holds the lock; each of the rest watches the one before it. */
export class ZooKeeperLock extends Lock {
  /** Until the server has named the node, the token in its prefix is how the client knows it. */
  private node = `${this.token}-`;
  private nodeBefore = "";
  private asleep = false;
  private nudged = false;

  constructor(
    thread: Thread,
    token: string,
    private readonly session: ZooKeeperSession,
  ) {
    super(thread, token);
    session.addClaim(thread.client, this);
  }

  enqueue(): Outcome {
    return this.session.ask(this.thread, "enqueue", ["create", `${LOCK_PATH}/${this.token}-`], () => YES);
  }

  take(): Outcome {
    this.asleep = false;
    this.nudged = false;
    return this.session.ask(this.thread, "take", ["getChildren", LOCK_PATH], (reply) =>
      this.onChildren(reply),
    );
  }

  watch(): Outcome {
    if (this.outOfPatience) return GIVE_UP;
    const command = ["exists", `${LOCK_PATH}/${this.nodeBefore}`];
    return this.session.ask(this.thread, "watch", command, (exists) => (exists === 1 ? YES : NO));
  }

  awaitTurn(): Outcome {
    this.asleep = !this.nudged;
    return this.waitForNextTry(this.nudged ? 0 : undefined);
  }

  nudge(): void {
    if (this.asleep) this.thread.wake(NEXT);
    this.asleep = false;
    this.nudged = true;
  }

  abandon(): Outcome {
    this.asleep = false;
    return this.delete("cleanup");
  }

  release(): Outcome {
    return this.delete("release");
  }

  private delete(purpose: Purpose): Outcome {
    return this.session.delete(this.thread, purpose, ["delete", `${LOCK_PATH}/${this.node}`]);
  }

  private onChildren(reply: Reply): Signal {
    const names = reply as readonly string[];
    const own = names.at(-1);
    if (own === undefined) return MISSING;
    this.node = own;
    this.fence = creationIdOf(own);
    this.nodeBefore = names[0] as string;
    return names.length === 1 ? YES : NO;
  }
}
