import type { World } from "../run/world";
import type { Call } from "../servers/server";
import { Store } from "../servers/store";
import { RealProcess } from "./real-process";
import type { Remote } from "./remote";

export class RealStore extends Store {
  private readonly real: RealProcess;

  constructor(world: World, remote: Remote) {
    super(world);
    this.real = new RealProcess(this, world.scheduler, remote);
    this.real.ask("command", { command: this.stockUpCommand });
  }

  receive(call: Call): void {
    this.real.ask("command", { command: call.command }, ({ reply, key }) =>
      this.conclude(call, reply, Number(key?.value)),
    );
  }

  /** Has the proxy confirm that nothing else has changed the stock since the last command. */
  audit(): void {
    if (this.running) this.real.ask("look", {});
  }

  override crash(): void {
    super.crash();
    this.real.kill();
  }

  override boot(ready: () => void): void {
    this.real.ask("start", {}, ready);
  }

  override onPauseChange(): void {
    this.real.matchPause();
  }
}
