import { recipeOf } from "../scenario/recipes";
import type { Scenario } from "../scenario/schema";
import type { EventOf, TraceEvent } from "../trace/events";
import type { Cue } from "./beats";
import { fenceShown } from "./fences";
import type { World } from "./world";

/** Finds the beats in what the store does. `world` is as it was before the event. */
export class StockCues {
  readonly #world: World;
  readonly #scenario: Scenario;
  /** Clients that have read a stock and have yet to write, with the sales made by then. */
  readonly #readers = new Map<string, { readonly read: number; readonly sold: number }>();
  #lastReader: string | undefined;
  #highest: number | undefined;

  constructor(world: World, scenario: Scenario) {
    this.#world = world;
    this.#scenario = scenario;
  }

  /** `call` is the send that the store is serving. */
  cue(event: TraceEvent, call: number): Cue | null {
    if (event.kind === "finish") this.#readers.delete(event.client);
    if (event.kind !== "stock") return null;
    const { purpose, command } = this.#world.sendOf({ call });
    const cue = purpose === "read" ? this.#read(event) : this.#write(event);
    const numbers = this.#numbers(event, fenceShown(command));
    return { ...cue, ...numbers, client: event.client, left: event.left, calls: [call] };
  }

  #numbers({ action }: EventOf<"stock">, fence: number | undefined): Pick<Cue, "fence" | "highest"> {
    if (fence === undefined) return {};
    if (action === "refused") return { fence, highest: this.#highest };
    this.#highest = fence;
    return { fence };
  }

  #read({ client, action, left }: EventOf<"stock">): Cue {
    if (action === "refused") return { situation: "read.fenced" };
    if (left <= 0) return { situation: "read.soldOut" };
    const other = this.#lastReader;
    this.#lastReader = client;
    this.#readers.set(client, { read: left, sold: this.#world.sold });
    const isSame = other !== undefined && this.#readers.get(other)?.read === left;
    return isSame ? { situation: "read.same", other } : { situation: "read.fresh" };
  }

  #write({ client, action }: EventOf<"stock">): Cue {
    const { lock, shop } = this.#scenario;
    const seen = this.#readers.get(client);
    this.#readers.delete(client);
    const facts = { read: seen?.read, sold: this.#world.sold + 1 };
    const { taking, isAtomic } = recipeOf(lock);
    if (isAtomic) return { situation: action === "sale" ? "write.atomic" : "read.atomic", ...facts };
    if (action === "refused") return { situation: "write.fenced" };
    if (shop.write === "decr") return { situation: "write.decr", ...facts };
    const count = this.#world.sold - (seen?.sold ?? 0);
    if (count > 0) return { situation: "write.stale", count, ...facts };
    const isLate = shop.commitLateMs > 0 && taking !== "nothing" && !this.#world.inside.has(client);
    return { situation: isLate ? "write.late" : "write.set", ...facts };
  }
}
