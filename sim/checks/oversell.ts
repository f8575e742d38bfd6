import type { EventOf } from "../trace/events";
import type { Violation } from "./verdict";

/** The shop's books. An oversell is when it has sold, or still offers, more than it had. */
export class Ledger {
  left: number;
  readonly customers: string[] = [];

  constructor(private readonly stock: number) {
    this.left = stock;
  }

  get sold(): number {
    return this.customers.length;
  }

  get vanished(): number {
    return Math.max(0, this.stock - this.sold - this.left);
  }

  /** A lost update leaves the stock too high rather than negative, so what is left counts as promised too. */
  get oversold(): number {
    return Math.max(0, this.sold + Math.max(0, this.left) - this.stock);
  }

  /** Takes reads and refusals too, since an edited script can change the stock without a sale. */
  see({ action, left, client, atMs, index }: EventOf<"stock">): Violation | null {
    const before = this.oversold;
    if (action === "sale") this.customers.push(client);
    this.left = left;
    return this.oversold > before ? { kind: "oversell", atMs, event: index, clients: [client] } : null;
  }
}
