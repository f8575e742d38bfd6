import type { World } from "../../../run/world";
import { recipeOf } from "../../../scenario/recipes";
import type { Command, Reply } from "../../../servers/protocol";
import { isError } from "../../../servers/protocol";
import { FAILED, FENCED, NO, type Signal, YES } from "../../machines/signals";
import { scriptNameOf } from "../../scripts";

/** What a client shows the store to prove that it is the latest holder. */
export interface Credentials {
  readonly token: string;
  readonly fence: number;
}

function guarded(
  { scenario, keys, scripts }: World,
  { token, fence }: Credentials,
  operation: readonly string[],
): Command {
  const scriptKeys = [keys.stock, keys.stockGuard];
  return scenario.lock.fencing === "stamp"
    ? scripts.command("store-stamped", scriptKeys, [token, ...operation])
    : scripts.command("store-fenced", scriptKeys, [String(fence), ...operation]);
}

export function readCommand(world: World, credentials: Credentials): Command {
  const { fencing } = world.scenario.lock;
  return fencing === "off" || fencing === "write"
    ? ["GET", world.keys.stock]
    : guarded(world, credentials, ["GET"]);
}

export function writeCommand(world: World, credentials: Credentials, stockRead: number): Command {
  const { scenario, keys, scripts } = world;
  if (recipeOf(scenario.lock).isAtomic) return scripts.command("buy", [keys.stock], []);
  const [name, ...value] = scenario.shop.write === "decr" ? ["DECR"] : ["SET", String(stockRead - 1)];
  return scenario.lock.fencing === "off"
    ? [name as string, keys.stock, ...value]
    : guarded(world, credentials, [name as string, ...value]);
}

/** Whether the command asks for a sale, if it runs one of the shop's scripts. */
export function asksForSale([name, source = "", keyCount, ...words]: Command): boolean | undefined {
  const script = name === "EVAL" ? scriptNameOf(source) : undefined;
  if (script === "store-fenced" || script === "store-stamped") return words[Number(keyCount) + 1] !== "GET";
  return script === "buy" || undefined;
}

export function judgeStore(reply: Reply): Signal {
  if (isError(reply)) return reply.error.startsWith("FENCED") ? FENCED : FAILED;
  return reply === null ? NO : YES;
}
