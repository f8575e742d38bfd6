import type { World } from "../run/world";
import { STORE } from "../scenario/names";
import { type Command, integerIn, isError, type Reply } from "./protocol";
import { Database } from "./redis/database";
import { type Call, Server } from "./server";

/** The shop's own Redis. It keeps the stock, and loses nothing in a crash. */
export abstract class Store extends Server {
  constructor(world: World) {
    super(STORE, world);
  }

  protected get stockUpCommand(): Command {
    return ["SET", this.world.keys.stock, String(this.world.scenario.shop.stock)];
  }

  protected conclude(call: Call, reply: Reply, left: number): void {
    const { recorder } = this.world;
    const served = reply !== null && !isError(reply);
    const action = !served ? "refused" : call.purpose === "write" ? "sale" : "read";
    recorder.execute(call.index, reply);
    recorder.record({ kind: "stock", client: call.client, action, left });
    this.noteKeys();
    this.reply(call, reply);
  }

  /** Only the model can look inside its server. */
  protected noteKeys(): void {}
}

export class SimulatedStore extends Store {
  private readonly database = new Database(undefined, this.world.scripts.runner);

  constructor(world: World) {
    super(world);
    this.database.execute(this.stockUpCommand, 0);
    this.noteKeys();
  }

  receive(call: Call): void {
    const { scheduler, keys } = this.world;
    const reply = this.database.execute(call.command, scheduler.nowMs);
    this.conclude(call, reply, integerIn(this.database.peek(keys.stock)?.value) ?? 0);
  }

  protected override noteKeys(): void {
    this.world.keyLog?.note(this.name, () => this.database.holdings());
  }
}
