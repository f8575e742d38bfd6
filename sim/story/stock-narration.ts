import { recipeOf } from "../scenario/recipes";
import type { Scenario } from "../scenario/schema";
import type { EventOf, TraceEvent } from "../trace/events";
import { fenceShown } from "./fences";
import type { RunState } from "./run-state";
import type { DraftNarration } from "./situations";

/** Finds the narrations in what the store does. `state` is as it was before the event. */
export class StockNarrator {
  readonly #state: RunState;
  readonly #scenario: Scenario;
  /** Clients that have read a stock and have yet to write, with the sales made by then. */
  readonly #readers = new Map<string, { readonly read: number; readonly sold: number }>();
  #lastReader: string | undefined;
  #highest: number | undefined;

  constructor(state: RunState, scenario: Scenario) {
    this.#state = state;
    this.#scenario = scenario;
  }

  /** `call` is the send that the store is serving. */
  draft(event: TraceEvent, call: number): DraftNarration | null {
    if (event.kind === "finish") this.#readers.delete(event.client);
    if (event.kind !== "stock") return null;
    const { purpose, command } = this.#state.sendOf({ call });
    const draft = purpose === "read" ? this.#read(event) : this.#write(event);
    const numbers = this.#numbers(event, fenceShown(command));
    return { ...draft, ...numbers, client: event.client, left: event.left, calls: [call] };
  }

  #numbers(
    { action }: EventOf<"stock">,
    fence: number | undefined,
  ): Pick<DraftNarration, "fence" | "highest"> {
    if (fence === undefined) return {};
    if (action === "refused") return { fence, highest: this.#highest };
    this.#highest = fence;
    return { fence };
  }

  #read({ client, action, left }: EventOf<"stock">): DraftNarration {
    if (action === "refused") return { situation: "read.fenced" };
    if (left <= 0) return { situation: "read.soldOut" };
    const other = this.#lastReader;
    this.#lastReader = client;
    this.#readers.set(client, { read: left, sold: this.#state.sold });
    const isSame = other !== undefined && this.#readers.get(other)?.read === left;
    return isSame ? { situation: "read.same", other } : { situation: "read.fresh" };
  }

  #write({ client, action }: EventOf<"stock">): DraftNarration {
    const { lock, shop } = this.#scenario;
    const seen = this.#readers.get(client);
    this.#readers.delete(client);
    const facts = { read: seen?.read, sold: this.#state.sold + 1 };
    const { family, isAtomic } = recipeOf(lock);
    if (isAtomic) return { situation: action === "sale" ? "write.atomic" : "read.atomic", ...facts };
    if (action === "refused") return { situation: "write.fenced" };
    if (shop.write === "decr") return { situation: "write.decr", ...facts };
    const count = this.#state.sold - (seen?.sold ?? 0);
    if (count > 0) return { situation: "write.stale", count, ...facts };
    const isLate = shop.commitLateMs > 0 && family !== "none" && !this.#state.inside.has(client);
    return { situation: isLate ? "write.late" : "write.set", ...facts };
  }
}
