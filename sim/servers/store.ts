import type { Kernel } from "../kernel/kernel";
import { STORE } from "../names";
import { type Command, integerIn, isError, type Reply } from "../trace/protocol";
import { Database } from "./redis/database";
import { type Call, Server } from "./server";
import type { Model, StoreSettings } from "./settings";

/** The shop's own Redis. It keeps the stock, and loses nothing in a crash. */
export abstract class Store extends Server {
  constructor(
    kernel: Kernel,
    protected readonly settings: StoreSettings,
  ) {
    super(STORE, kernel);
  }

  protected get stockUpCommand(): Command {
    return ["SET", this.settings.key, String(this.settings.stock)];
  }

  /** A write to the stock is a sale even if it leaves the same number, as a lost update does. */
  protected conclude(call: Call, reply: Reply, left: number, wroteStock: boolean): void {
    const { recorder } = this.kernel;
    const served = reply !== null && !isError(reply);
    const sells = this.settings.asksForSale(call.command) ?? wroteStock;
    const action = !served ? "refused" : sells ? "sale" : "read";
    recorder.execute(call.index, reply);
    recorder.record({ kind: "stock", client: call.client, action, left });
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
    this.database.execute(this.stockUpCommand, 0);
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
