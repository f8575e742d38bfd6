import type { Process } from "../kernel/process";
import type { Scheduler } from "../kernel/scheduler";
import type { Answer, Operation, Request } from "./protocol";
import type { Remote } from "./remote";

type Details<Op extends Operation> = Omit<Request<Op>, "op" | "server">;

/** The redis-server process that stands behind one of the engine's servers. */
export class RealProcess {
  private stopped = false;

  constructor(
    private readonly server: Process,
    private readonly scheduler: Scheduler,
    private readonly remote: Remote,
  ) {}

  ask<Op extends Exclude<Operation, "open" | "close">>(
    op: Op,
    details: Details<Op>,
    then?: (answer: Answer<Op>) => void,
  ): void {
    const request = { ...details, op, server: this.server.name } as Request;
    this.remote.ask(this.scheduler, request, then as (answer: Answer) => void);
  }

  kill(): void {
    this.stopped = false;
    this.ask("kill", {});
  }

  /** Stops or continues the process, to match whether the engine has it paused. */
  matchPause(): void {
    const { up, running } = this.server;
    if (!up || this.stopped !== running) return;
    this.stopped = !running;
    this.ask(this.stopped ? "stop" : "continue", {});
  }
}
