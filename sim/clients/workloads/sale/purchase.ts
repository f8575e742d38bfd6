import { recipeOf } from "../../../scenario/recipes";
import type { Server } from "../../../servers/server";
import { type Command, integerIn, isError, type Reply } from "../../../trace/protocol";
import { FAILED, FENCED, NO, type Outcome, type Signal, YES } from "../../machines/signals";
import { scriptNameOf } from "../../scripts";
import type { Holder } from "../workload";

/** Whether the command asks for a sale, if it runs one of the shop's scripts. */
export function asksForSale([name, source = "", keyCount, ...words]: Command): boolean | undefined {
  const script = name === "EVAL" ? scriptNameOf(source) : undefined;
  if (script === "store-fenced" || script === "store-stamped") return words[Number(keyCount) + 1] !== "GET";
  return script === "buy" || undefined;
}

function judgeStore(reply: Reply): Signal {
  if (isError(reply)) return reply.error.startsWith("FENCED") ? FENCED : FAILED;
  return reply === null ? NO : YES;
}

/** One request's dealings with the store. */
export class Purchase {
  private stockRead = 0;

  constructor(
    private readonly holder: Holder,
    private readonly store: readonly Server[],
  ) {}

  readStock(): Outcome {
    const { scenario, keys } = this.holder.world;
    const { fencing } = scenario.lock;
    const command = fencing === "off" || fencing === "write" ? ["GET", keys.stock] : this.guarded(["GET"]);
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
    const [name, ...value]: [string, ...string[]] =
      scenario.shop.write === "decr" ? ["DECR"] : ["SET", String(this.stockRead - 1)];
    return scenario.lock.fencing === "off" ? [name, keys.stock, ...value] : this.guarded([name, ...value]);
  }

  /** The operation, inside the script that checks the holder's stamp or number. */
  private guarded(operation: readonly string[]): Command {
    const { world, token, fence } = this.holder;
    const keys = [world.keys.stock, world.keys.stockGuard];
    return world.scenario.lock.fencing === "stamp"
      ? world.scripts.command("store-stamped", keys, [token, ...operation])
      : world.scripts.command("store-fenced", keys, [String(fence), ...operation]);
  }
}
