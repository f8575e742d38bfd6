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
    private readonly pace?: Pace,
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
    this.perform(
      scheduler,
      () => this.line.ask(request),
      (answer: Answer) => {
        if (typeof answer === "object" && answer !== null && "toMs" in answer)
          this.pace?.hearServerClock(answer.toMs);
        then?.(answer as Answer<Asked["op"]>);
      },
    );
  }

  /** Like `ask`, for what is no request to the proxy. */
  perform<Result>(
    scheduler: Scheduler,
    errand: () => Promise<Result>,
    then?: (result: Result) => void,
  ): void {
    const { cause } = scheduler;
    this.errands.push(async () => {
      const result = await errand();
      scheduler.cause = cause;
      then?.(result);
    });
  }

  async finishErrands(): Promise<void> {
    while (this.busy) await this.errands.shift()?.();
  }
}
