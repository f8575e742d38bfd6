import type { Scheduler } from "../../kernel/scheduler";
import type { Command, Reply } from "../../trace/protocol";
import type { Call } from "../server";
import { Blocked } from "./commands/definition";
import { dispatch } from "./dispatch";
import type { Hub } from "./hub";
import { encodeFrame } from "./resp";
import { type Peer, Session } from "./session";
import { frameOf, transactionFrameOf } from "./shapes";

/** The server's end of one client's connection. It runs commands in order, and answers each once. */
export class RedisConnection {
  private readonly session: Session;
  private readonly inbox: Call[] = [];
  /** A command has yet to be answered, and those behind it wait. */
  private isBusy = false;
  private unblock: (() => void) | null = null;

  constructor(
    private readonly hub: Hub,
    private readonly scheduler: Scheduler,
    private readonly peer: Peer,
  ) {
    this.session = new Session(hub, peer);
    hub.connections.add(this);
  }

  /** The server must be running. Throws a `ScriptStop` at a limit or a gap in the model. */
  receive(call: Call): void {
    if (!this.hub.connections.has(this)) return;
    this.inbox.push(call);
    if (!this.isBusy) this.runInbox();
  }

  /** The bytes of a reply. Call it within `answer`, since the next command may change the protocol. */
  encode(command: Command, reply: Reply): string {
    const { protocol, executed } = this.session;
    const isTransaction = Array.isArray(reply) && /^EXEC$/i.test(command[0] ?? "");
    return encodeFrame(
      isTransaction ? transactionFrameOf(reply, executed, protocol) : frameOf(reply, command, protocol),
      protocol,
    );
  }

  /** What it has not answered stays unanswered. */
  close(): void {
    this.hub.connections.delete(this);
    this.inbox.length = 0;
    this.unblock?.();
    this.session.reset();
  }

  private runInbox(): void {
    const { scheduler, hub } = this;
    this.isBusy = true;
    while (this.inbox.length > 0) {
      if (!hub.host.running) {
        scheduler.whenOpen(hub.host.gate, () => this.runInbox());
        return;
      }
      const call = this.inbox.shift() as Call;
      scheduler.cause = call.index;
      const outcome = dispatch(this.session, call.command);
      if (outcome instanceof Blocked) this.block(call, outcome);
      if (outcome instanceof Blocked || !this.conclude(call, outcome)) return;
    }
    this.isBusy = false;
  }

  private block(call: Call, { timeoutMs, atTimeout, begin }: Blocked): void {
    const { scheduler, hub } = this;
    const end = (reply: Reply): void => {
      this.unblock?.();
      // As in Redis, the client that woke it has the rest of its pipeline run first.
      if (this.conclude(call, reply)) scheduler.after(0, hub.host.gate, () => this.runInbox());
    };
    const timer = timeoutMs === 0 ? null : scheduler.after(timeoutMs, hub.host.gate, () => end(atTimeout()));
    const withdraw = begin(end);
    this.unblock = () => {
      this.unblock = null;
      scheduler.cancel(timer);
      withdraw();
    };
  }

  /** Returns false if a fault at a grant has stopped the server. The connection then goes on when that does. */
  private conclude(call: Call, reply: Reply): boolean {
    const { host } = this.hub;
    const offsetBefore = host.offset;
    host.complete(call, reply);
    if (host.offset > offsetBefore) this.session.writtenOffset = host.offset;
    const { running } = host;
    if (running) this.answer(call, reply);
    else {
      this.scheduler.whenOpen(host.gate, () => {
        this.answer(call, reply);
        this.runInbox();
      });
    }
    return running;
  }

  private answer(call: Call, reply: Reply): void {
    const { session } = this;
    if (this.hub.connections.has(this)) call.answer(reply);
    for (const push of session.pushesAfterReply.splice(0)) session.push(push);
    if (session.closesAfterReply) {
      this.close();
      this.peer.close();
    }
    this.hub.serveBlocked();
  }
}
