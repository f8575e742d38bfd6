import type { Scheduler } from "../kernel/scheduler";
import type { Pace } from "./pace";
import type { Answer, ProxyLine, Request } from "./protocol";

/** The engine's requests to the proxy. The scenario's clock stands still until all are answered. */
export class Remote {
  /** The most that a time to live, as told to a client, was off the scenario's clock. */
  driftMs = 0;
  private readonly errands: (() => Promise<void>)[] = [];

  constructor(
    private readonly line: ProxyLine,
    private readonly pace: Pace,
  ) {}

  get busy(): boolean {
    return this.errands.length > 0;
  }

  /** What `then` records follows from the event that led to the request. */
  ask<Asked extends Request>(
    scheduler: Scheduler,
    request: Asked,
    then?: (answer: Answer<Asked["op"]>) => void,
  ): void {
    const { cause } = scheduler;
    this.errands.push(async () => {
      const answer: Answer = await this.line.ask(request);
      if (typeof answer === "object" && answer !== null && "toMs" in answer)
        this.pace.hearServerClock(answer.toMs);
      scheduler.cause = cause;
      then?.(answer as Answer<Asked["op"]>);
    });
  }

  async finishErrands(): Promise<void> {
    while (this.busy) await this.errands.shift()?.();
  }
}
