import type { Scheduler } from "../kernel/scheduler";
import type { Command, Reply } from "../servers/protocol";
import type { Cast, Fact, Purpose, Stamp, Trace, TraceEvent } from "./events";
import type { Header } from "./header";
import { MessageLog } from "./message-log";

type Unstamped = Fact & { -readonly [Field in keyof Stamp]?: Stamp[Field] };

/** Writes the trace, stamping each event with its time and cause. */
export class Recorder {
  eventCount = 0;
  /** Without them, only the facts of the trace can be read. Every event keeps its index. */
  keepsMessages = true;
  private readonly facts: (Fact & Stamp)[] = [];
  private readonly messages = new MessageLog();

  constructor(private readonly scheduler: Scheduler) {}

  /** Records an event that what comes next follows from. */
  record(fact: Fact): void {
    this.recordAside(fact);
    this.scheduler.cause = this.eventCount - 1;
  }

  /** Records an event that is not the cause of what comes next. */
  recordAside(fact: Unstamped): void {
    fact.index = this.eventCount++;
    fact.atMs = this.scheduler.nowMs;
    fact.cause = this.scheduler.cause;
    this.facts.push(fact as Fact & Stamp);
  }

  /** Returns the event's index, by which later events name the call. */
  send(client: string, server: string, purpose: Purpose, command: Command): number {
    if (this.keepsMessages) this.messages.addSend(this.scheduler, client, server, purpose, command);
    return this.advance();
  }

  execute(call: number, reply: Reply): void {
    if (this.keepsMessages) this.messages.addExecute(this.scheduler, call, reply);
    this.advance();
  }

  receive(call: number, late: boolean): void {
    if (this.keepsMessages) this.messages.addReceive(this.scheduler, call, this.scheduler.dueAtMs, late);
    this.advance();
  }

  /** The trace so far. */
  traceOf(header: Header, cast: Cast): Trace {
    return new RecordedTrace(header, cast, this.facts, this.messages, this.eventCount);
  }

  private advance(): number {
    this.scheduler.cause = this.eventCount;
    return this.eventCount++;
  }
}

class RecordedTrace implements Trace {
  private unpacked: TraceEvent[] | null = null;
  private addresses: Int32Array | null = null;

  constructor(
    readonly header: Header,
    readonly cast: Cast,
    readonly facts: Trace["facts"],
    private readonly messages: MessageLog,
    readonly eventCount: number,
  ) {}

  get events(): readonly TraceEvent[] {
    if (this.unpacked === null) {
      const events: TraceEvent[] = [];
      this.forEachEvent((event) => events.push(event));
      this.unpacked = events;
    }
    return this.unpacked;
  }

  at(index: number): TraceEvent | undefined {
    if (this.addresses === null) {
      const addresses = new Int32Array(this.eventCount);
      this.forEachAddress((address, at) => {
        addresses[at] = address;
      });
      this.addresses = addresses;
    }
    const address = this.addresses[index];
    return address === undefined ? undefined : this.read(address, index);
  }

  forEachEvent(visit: (event: TraceEvent) => void): void {
    this.forEachAddress((address, index) => visit(this.read(address, index)));
  }

  /** A message's address is the log's. A fact's is the complement of its place among the facts. */
  private forEachAddress(visit: (address: number, index: number) => void): void {
    let nextFact = 0;
    let nextMessage = 0;
    for (let index = 0; index < this.eventCount; index++) {
      if (this.facts[nextFact]?.index === index) visit(~nextFact++, index);
      else {
        visit(nextMessage, index);
        nextMessage = this.messages.after(nextMessage);
      }
    }
  }

  private read(address: number, index: number): TraceEvent {
    return address < 0 ? (this.facts[~address] as TraceEvent) : this.messages.read(address, index);
  }
}
