import type { EventOf, Trace, TraceEvent } from "../../trace/events";
import { isError, isStatus } from "../../trace/protocol";
import { brief } from "../messages";
import type { RunState } from "../run-state";
import type { DraftNarration, Narration, ProgramSituation, Situation } from "../situations";
import { commandsOf, type Sent } from "./commands";
import { excerptOf } from "./excerpt";
import { remarkOn } from "./remarks";

/** A loop that logs must not use up the steps. */
const MOST_REMARKS_ALIKE = 3;

/** What is left of a sentence that names a holder, once it is not known who that is. */
const WITHOUT_HOLDER: Partial<Record<Situation, Situation>> = {
  "crash.holder": "crash.client",
  "resume.unaware": "resume.plain",
  "failover.withKey": "failover.plain",
  "failover.withoutKey": "failover.plain",
  "restart.kept": "restart.plain",
  "restart.empty": "restart.plain",
};

function told(
  what: ProgramSituation,
  { send, name, place }: Sent,
  facts?: Partial<DraftNarration>,
): DraftNarration {
  const { client, server, index } = send;
  return {
    situation: `program.${what}`,
    client,
    command: name,
    place,
    group: [server],
    calls: [index],
    ...facts,
  };
}

const expiryOf = ({ change, key, server }: EventOf<"lock">): DraftNarration | null =>
  change === "expired" ? { situation: "program.expired", text: excerptOf(key), group: [server] } : null;

/** The usual sentences say why a client does a thing. Of a program, only what it did is told, and on which line. */
export class ProgramNarrator {
  private readonly commands: ReadonlyMap<number, Sent>;
  private readonly keys: readonly string[];
  private readonly remarkCounts = new Map<string, number>();
  private hasSaidUntracked = false;

  constructor(
    private readonly state: RunState,
    private readonly trace: Trace,
    private readonly featured: ReadonlySet<string>,
  ) {
    this.commands = commandsOf(trace);
    this.keys = trace.header.inferredLock?.keys ?? [];
  }

  /** `usual` is what a preset's story would say, and `call` the send that a server last ran. `state` is as it was before the event. */
  retell(event: TraceEvent, usual: DraftNarration | null, call: number): DraftNarration | null {
    const remark = remarkOn(event, this.trace);
    if (remark !== null) return this.remark(remark, event);
    if (event.kind === "start") return { situation: "program.arrive", client: event.client };
    if (event.kind === "throw") return { situation: "throw", client: event.client };
    if (event.kind === "notify")
      return usual && { ...usual, situation: "program.notified", text: excerptOf(event.topic) };
    if (event.atMs >= this.state.trackLostAtMs) return this.untracked(event, usual);
    if (event.kind === "execute") return this.command(event);
    // The usual sentences know of one key.
    if (event.kind === "setback" && this.keys.length > 1)
      return usual && { ...usual, situation: "setback.refused", once: "refused" };
    if (event.kind !== "lock") return usual;
    const sent = event.by === null ? undefined : this.commands.get(call);
    const isFirst = this.state.of(event.key) === this.state.first;
    return (sent && this.change(event, sent)) ?? (isFirst ? usual : expiryOf(event));
  }

  private remark(remark: Narration, event: TraceEvent): DraftNarration | null {
    const client = event.kind === "connection" ? this.laneOf(event.service) : remark.client;
    if (client === undefined) return null;
    const { situation, place, group } = remark;
    const kind = `${situation} ${client} ${place?.file} ${place?.line} ${group}`;
    const count = Math.min((this.remarkCounts.get(kind) ?? 0) + 1, MOST_REMARKS_ALIKE);
    this.remarkCounts.set(kind, count);
    return {
      ...remark,
      client,
      once: `${kind} ${count}`,
      calls: event.kind === "resend" ? [event.index + 1] : [],
    };
  }

  /** A service has no lane, so one of its clients stands for it: if possible, one that is under way. */
  private laneOf(service: string): string | undefined {
    const { state } = this;
    const own = [...this.featured].filter((client) => state.processOf(client) === service);
    return own.find((client) => !["absent", "finished"].includes(state.phaseOf(client))) ?? own[0];
  }

  private untracked(event: TraceEvent, usual: DraftNarration | null): DraftNarration | null {
    if (!this.hasSaidUntracked && (event.kind === "lost-track" || event.kind === "lock")) {
      this.hasSaidUntracked = true;
      return { situation: "program.untracked" };
    }
    if (event.kind === "enter") return { situation: "program.enter", client: event.client };
    if (event.kind === "setback") return null;
    if (event.kind === "execute") {
      const sent = this.commands.get(event.call);
      if (sent === undefined) return null;
      const { reply } = event;
      const command = excerptOf(brief(this.trace.header, sent.send.command.with(0, sent.name)).join(" "));
      const once = `${sent.name} ${sent.place?.line} ${typeof reply === "string" || JSON.stringify(reply)}`;
      return told("command", sent, { command, reply, once });
    }
    if (event.kind === "lock" && event.change !== "restart") return expiryOf(event);
    return usual && { ...usual, situation: WITHOUT_HOLDER[usual.situation] ?? usual.situation };
  }

  /** A command that leaves the lock as it is. One that changes it is told with the change. */
  private command({ call, reply }: EventOf<"execute">): DraftNarration | null {
    const { state } = this;
    const sent = this.commands.get(call);
    if (sent === undefined || sent.change !== undefined || isStatus(reply)) return null;
    const { name, key, isAfterEntry, send } = sent;
    if (isError(reply))
      return told("rejected", sent, { text: excerptOf(reply.error), once: `rejected ${name}` });
    const lock = key !== undefined && state.isLock(key) ? state.of(key) : state.lockOf(send.client);
    const other = lock.on(send.server)?.owners[0];
    if (name === "WAIT") {
      const what = other !== send.client && reply !== 0 ? "wait.keyless" : "wait.answered";
      return told(what, sent, { reply, once: `${what} ${reply}` });
    }
    // Where there is one master, a try that fails is told as its client hears of it.
    if (!isAfterEntry && name !== "GET" && (state.masters.length === 1 || other === undefined)) return null;
    const whose = other === undefined ? "none" : other === send.client ? "own" : "foreign";
    const what = `${name === "GET" ? "read" : "unchanged"}.${whose}` as const;
    const rival = other !== undefined && this.featured.has(other) ? other : "";
    return told(what, sent, { other, once: `${what} ${rival} ${state.phaseOf(send.client)}` });
  }

  /** Undefined for a plain grant. */
  private change({ key, server, lock, atMs }: EventOf<"lock">, sent: Sent): DraftNarration | undefined {
    const { state } = this;
    const { client } = sent.send;
    const before = state.of(key).on(server);
    if (before === null) return undefined;
    const [other] = before.owners;
    const isOwn = before.owners.includes(client);
    if (lock === null) {
      const own = state.inside.has(client) ? "delete.early" : "delete.own";
      return told(isOwn ? own : "delete.foreign", sent, {
        other,
        once: sent.isAfterEntry || !isOwn ? undefined : own,
      });
    }
    if (!isOwn && lock.value !== before.value) return told("overwrite", sent, { other });
    if (lock.expiresAtMs === null || lock.expiresAtMs === before.expiresAtMs || lock.holds !== before.holds)
      return told("update", sent, { other, once: `update ${lock.holds}` });

    const spanMs = lock.expiresAtMs - atMs;
    if (!isOwn) return told("expire.foreign", sent, { other, spanMs, once: "expire.foreign" });
    if (sent.timer === undefined) return told("expire.own", sent, { spanMs, once: "expire.own" });
    const what = state.results.has(client) ? "expire.leftover" : "expire.timer";
    return told(what, sent, { spanMs, place: sent.timer.place, once: what });
  }
}
