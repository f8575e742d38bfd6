import type { Kernel } from "../kernel/kernel";
import { STORE } from "../names";
import { type Command, integerIn, isError, type Reply } from "../trace/protocol";
import { Database } from "./redis/database";
import { type Call, Server } from "./server";
import type { Model, StoreSettings } from "./settings";

/** The application's own Redis. It keeps the stock or the mark, and loses nothing in a crash. */
export abstract class Store extends Server {
  constructor(
    kernel: Kernel,
    protected readonly settings: StoreSettings,
  ) {
    super(STORE, kernel);
  }

  protected get stockUpCommand(): Command | null {
    const { key, stock } = this.settings;
    return stock === null ? null : ["SET", key, String(stock)];
  }

  /** A write to the stock is a sale even if it leaves the same number, as a lost update does. */
  protected conclude(call: Call, reply: Reply, left: number, wroteKey: boolean): void {
    const { recorder } = this.kernel;
    const { client } = call;
    const served = reply !== null && !isError(reply);
    const writes = this.settings.asksToWrite(call.command) ?? wroteKey;
    recorder.execute(call.index, reply);
    if (this.settings.stock !== null) {
      recorder.record({
        kind: "stock",
        client,
        action: !served ? "refused" : writes ? "sale" : "read",
        left,
      });
    } else if (served) recorder.record({ kind: "mark", client, action: writes ? "set" : "found" });
    else recorder.record({ kind: "mark", client, action: writes || isError(reply) ? "refused" : "absent" });
    this.noteKeys();
    this.reply(call, reply);
  }

  /** Only the model can look inside its server. */
  protected noteKeys(): void {}
}

export class SimulatedStore extends Store {
  private readonly database: Database;

  constructor(
    kernel: Kernel,
    settings: StoreSettings,
    private readonly model: Model,
  ) {
    super(kernel, settings);
    this.database = new Database(undefined, model.scripts);
    const { stockUpCommand } = this;
    if (stockUpCommand) this.database.execute(stockUpCommand, 0);
    this.noteKeys();
  }

  receive(call: Call): void {
    const { database } = this;
    const { key } = this.settings;
    const reply = database.execute(call.command, this.kernel.scheduler.nowMs);
    this.conclude(call, reply, integerIn(database.peek(key)?.value) ?? 0, database.changed.includes(key));
  }

  protected override noteKeys(): void {
    this.model.keyLog?.note(this.name, () => this.database.holdings());
  }
}
