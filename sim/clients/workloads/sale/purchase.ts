import { recipeOf } from "../../../scenario/recipes";
import type { Server } from "../../../servers/server";
import { type Command, integerIn, isError, type Reply } from "../../../trace/protocol";
import { FAILED, NO, type Outcome, type Signal, YES } from "../../machines/signals";
import { judgeStore, storeCommand } from "../guard";
import type { Holder } from "../workload";

/** One request's dealings with the store. */
export class Purchase {
  private stockRead = 0;

  constructor(
    private readonly holder: Holder,
    private readonly store: readonly Server[],
  ) {}

  readStock(): Outcome {
    const command = storeCommand(this.holder, "stock", "GET");
    return this.holder.ask(this.store, "read", command, (reply) => this.onStock(reply));
  }

  checkStock(): Outcome {
    return this.stockRead > 0 ? YES : NO;
  }

  awaitCommit(): Outcome {
    return this.holder.busyFor(this.holder.world.scenario.shop.commitLateMs);
  }

  writeStock(): Outcome {
    return this.holder.ask(this.store, "write", this.writeCommand(), judgeStore);
  }

  private onStock(reply: Reply): Signal {
    if (isError(reply)) return judgeStore(reply);
    const stock = integerIn(reply);
    this.stockRead = stock ?? 0;
    return stock === undefined ? FAILED : YES;
  }

  private writeCommand(): Command {
    const { scenario, keys, scripts } = this.holder.world;
    if (recipeOf(scenario.lock).isAtomic) return scripts.command("buy", [keys.stock], []);
    return scenario.shop.write === "decr"
      ? storeCommand(this.holder, "stock", "DECR")
      : storeCommand(this.holder, "stock", "SET", String(this.stockRead - 1));
  }
}
