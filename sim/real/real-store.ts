import type { Kernel } from "../kernel/kernel";
import { findCommand } from "../servers/redis/commands";
import type { Call } from "../servers/server";
import type { StoreSettings } from "../servers/settings";
import { Store } from "../servers/store";
import { RealProcess } from "./real-process";
import type { Remote } from "./remote";

export class RealStore extends Store {
  private readonly real: RealProcess;

  constructor(kernel: Kernel, settings: StoreSettings, remote: Remote) {
    super(kernel, settings);
    this.real = new RealProcess(this, kernel.scheduler, remote);
    const command = this.stockUpCommand;
    if (command) this.real.ask("command", { command });
  }

  receive(call: Call): void {
    const { command } = call;
    // A real server shows only the stock before and after, and a write may leave it the same.
    const isWrite = findCommand(command[0] ?? "")?.writes === true && command[1] === this.settings.key;
    this.real.ask("command", { command }, ({ reply, keyBefore, key }) =>
      this.conclude(call, reply, Number(key?.value), isWrite || key?.value !== keyBefore?.value),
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
