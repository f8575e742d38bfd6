import type { EventOf } from "../trace/events";
import type { Verdict, Violation } from "./verdict";

/** The gateway's books. Every effect after the first is a duplicate. */
export class Effects {
  /** The client behind each effect. */
  readonly actors: string[] = [];

  see({ action, client, atMs, index }: EventOf<"effect">): Violation | null {
    if (action === "absorbed") return null;
    const [first] = this.actors;
    this.actors.push(client);
    return first === undefined ? null : { kind: "duplicate", atMs, event: index, clients: [client, first] };
  }

  /** All clients are after the same effect, so it is enough that one of them hears of it. */
  untold(clients: Verdict["clients"]): string[] {
    if (this.actors.length === 0) return [];
    const isKnown = [...clients.values()].some((result) => result === "acted" || result === "skipped");
    return isKnown ? [] : this.actors.filter((id) => clients.get(id) !== "stuck");
  }
}
