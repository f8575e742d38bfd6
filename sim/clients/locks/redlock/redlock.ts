import { majorityOf } from "../../../collections";
import type { Purpose } from "../../../trace/events";
import type { Judge } from "../../exchange";
import { FAILED, NEXT, NO, type Outcome, YES } from "../../machines/signals";
import { KeyLock } from "../key/key-lock";
import { judgeCount } from "../redis-lock";

/** The allowance for clocks that run at different rates. */
export const driftMs = (ttlMs: number): number => Math.round(ttlMs / 100) + 2;

/** Decides as soon as a majority has said yes, or no longer can. */
function byMajority(voters: number, judge: Judge): Judge {
  let yesMissing = majorityOf(voters);
  let spare = voters - yesMissing;
  return (reply) => {
    if (judge(reply) === YES) return --yesMissing === 0 ? YES : undefined;
    return --spare < 0 ? NO : undefined;
  };
}

export class Redlock extends KeyLock {
  private askedAtMs = 0;
  /** What the votes collected so far have decided, if anything. */
  private result: Outcome;

  override take(): Outcome {
    return this.askForVotes(byMajority(this.masters.length, (reply) => this.judgeTake(reply)));
  }

  /** Waits for every master, however early the result is plain. */
  collectVotes(): Outcome {
    let unanswered = this.masters.length;
    const judge = byMajority(unanswered, (reply) => this.judgeTake(reply));
    this.result = undefined;
    return this.askForVotes((reply) => {
      this.result ??= judge(reply);
      return --unanswered === 0 ? NEXT : undefined;
    });
  }

  countVotes(): Outcome {
    return this.result ?? FAILED;
  }

  /** Reads the clock after the replies, so that a pause while they were on their way counts. */
  checkValidity(): Outcome {
    const { ttlMs } = this.options;
    const elapsedMs = this.world.scheduler.nowMs - this.askedAtMs;
    return ttlMs - elapsedMs - driftMs(ttlMs) > 0 ? YES : NO;
  }

  protected override renewalJudge(): Judge {
    return byMajority(this.masters.length, judgeCount);
  }

  /** Goes to every master, since one that seemed to fail may have the key, and waits for them all. */
  protected override remove(purpose: Purpose): Outcome {
    const { masters } = this;
    let unanswered = masters.length;
    return this.thread.ask(masters, purpose, this.releaseCommand(), () =>
      --unanswered === 0 ? YES : undefined,
    );
  }

  private askForVotes(judge: Judge): Outcome {
    this.askedAtMs = this.world.scheduler.nowMs;
    return this.thread.ask(this.masters, "take", this.takeCommand, judge);
  }
}
