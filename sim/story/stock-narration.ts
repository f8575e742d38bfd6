import type { EventOf, TraceEvent } from "../trace/events";
import { type Header, hasDefence } from "../trace/header";
import type { Command } from "../trace/protocol";
import { fenceShown } from "./fences";
import type { RunState } from "./run-state";
import type { DraftNarration } from "./situations";

/** Finds the narrations in what the store does. `state` is as it was before the event. */
export class StockNarrator {
  /** Clients that have read a stock and have yet to write, with the sales made by then. */
  private readonly readers = new Map<string, { readonly read: number; readonly sold: number }>();
  /** Clients that let go of their lock before they sent their write. */
  private readonly lateWriters = new Set<string>();
  private lastReader: string | undefined;
  private highest: number | undefined;

  constructor(
    private readonly state: RunState,
    private readonly header: Header,
  ) {}

  /** `call` is the send that the store is serving. */
  draft(event: TraceEvent, call: number): DraftNarration | null {
    if (event.kind === "finish") this.readers.delete(event.client);
    if (event.kind === "send" && event.purpose === "write" && this.state.phaseOf(event.client) === "leaving")
      this.lateWriters.add(event.client);
    if (event.kind !== "stock") return null;
    const { purpose, command } = this.state.sendOf({ call });
    const draft = purpose === "read" ? this.read(event) : this.write(event, command);
    const numbers = this.numbers(event, fenceShown(this.header, command));
    return { ...draft, ...numbers, client: event.client, left: event.left, calls: [call] };
  }

  private numbers(
    { action }: EventOf<"stock">,
    fence: number | undefined,
  ): Pick<DraftNarration, "fence" | "highest"> {
    if (fence === undefined) return {};
    if (action === "refused") return { fence, highest: this.highest };
    this.highest = fence;
    return { fence };
  }

  private read({ client, action, left }: EventOf<"stock">): DraftNarration {
    if (action === "refused") return { situation: "read.fenced" };
    if (left <= 0) return { situation: "read.soldOut" };
    const other = this.lastReader;
    this.lastReader = client;
    this.readers.set(client, { read: left, sold: this.state.sold });
    const isSame = other !== undefined && this.readers.get(other)?.read === left;
    return isSame ? { situation: "read.same", other } : { situation: "read.fresh" };
  }

  private write({ client, action }: EventOf<"stock">, command: Command): DraftNarration {
    const seen = this.readers.get(client);
    this.readers.delete(client);
    const facts = { read: seen?.read, sold: this.state.sold + 1 };
    if (hasDefence(this.header, "atomic-write"))
      return { situation: action === "sale" ? "write.atomic" : "read.atomic", ...facts };
    if (action === "refused") return { situation: "write.fenced" };
    if (command.includes("DECR")) return { situation: "write.decr", ...facts };
    const count = this.state.sold - (seen?.sold ?? 0);
    if (count > 0) return { situation: "write.stale", count, ...facts };
    const isLate = this.lateWriters.has(client) && this.state.cast.lockServer !== "none";
    return { situation: isLate ? "write.late" : "write.set", ...facts };
  }
}
