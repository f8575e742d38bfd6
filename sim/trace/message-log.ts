import type { Message, Place, Stamp } from "./events";

/** Room for the longest message, a `send`. */
const SLOTS = 7;
/** So many that the garbage collector never moves a chunk. */
const MESSAGES_PER_CHUNK = 8192;

/**
 * Commands and replies, field after field. They are most of a trace, and few are ever read. With an object
 * for each, a run that reaches the event budget takes a quarter more time and half as much memory again.
 */
export class MessageLog {
  /** The first grows as it fills, so that a short run wastes nothing. The rest are made at their full size. */
  private readonly chunks: unknown[][] = [[]];
  private length = 0;
  /** The lines that sent a program's commands, by index in the trace. A slot would cost every preset too. */
  readonly lines = new Map<number, Place>();

  /** The fields go in the order in which `read` takes them. */
  add(
    kind: Message["kind"],
    atMs: number,
    cause: number,
    a: unknown,
    b: unknown,
    c?: unknown,
    d?: unknown,
  ): void {
    const place = this.length++;
    const slot = (place % MESSAGES_PER_CHUNK) * SLOTS;
    if (slot === 0 && place > 0) this.chunks.push(new Array(MESSAGES_PER_CHUNK * SLOTS));
    const chunk = this.chunks.at(-1) as unknown[];
    chunk[slot] = kind;
    chunk[slot + 1] = atMs;
    chunk[slot + 2] = cause;
    chunk[slot + 3] = a;
    chunk[slot + 4] = b;
    chunk[slot + 5] = c;
    chunk[slot + 6] = d;
  }

  /** Unpacks a message, given its place among the messages and its index in the trace. */
  read(place: number, index: number): Message & Stamp {
    const chunk = this.chunks[Math.floor(place / MESSAGES_PER_CHUNK)] as unknown[];
    let slot = (place % MESSAGES_PER_CHUNK) * SLOTS;
    const take = <Field>(): Field => chunk[slot++] as Field;
    const kind = take<Message["kind"]>();
    const atMs = take<number>();
    const cause = take<number>();
    switch (kind) {
      case "send": {
        const send: Message & Stamp = {
          kind,
          client: take(),
          server: take(),
          purpose: take(),
          command: take(),
          index,
          atMs,
          cause,
        };
        return this.lines.has(index) ? { ...send, place: this.lines.get(index) } : send;
      }
      case "execute":
        return { kind, call: take(), reply: take(), index, atMs, cause };
      case "receive":
        return { kind, call: take(), arrivedAtMs: take(), late: take(), index, atMs, cause };
    }
  }
}
