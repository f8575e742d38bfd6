import type { Fault } from "../../sim/faults";
import type { Sight } from "../../sim/playback/inspector";
import type { EventOf } from "../../sim/trace/events";
import { event as en } from "./en/event";
import { describeFault } from "./faults";
import { addWords } from "./i18n";
import { type Clients, list, namerFor, type Params, type Phrase, phrase } from "./phrase";
import { describeQueue } from "./queue";
import { spellBrief, spellReply } from "./redis-cli";
import { duration } from "./time";
import { resultName } from "./verdict";

addWords("event", { en, zh: () => import("./zh/event") });

export function describeEvent({ event, send, reply, fault }: Sight, clients: Clients): Phrase {
  if (event === null) return phrase("event.none");
  const named = namerFor(clients);
  const subject = "client" in event ? event : send;
  const slots: Params = {
    ...(subject && { client: { client: subject.client } }),
    ...(send && { server: send.server, command: spellBrief(send.command) }),
  };

  switch (event.kind) {
    case "start":
    case "leave":
    case "nest":
    case "nested":
    case "throw":
    case "timeout":
    case "resend":
    case "lost-track":
      return phrase(`event.${event.kind}`, slots);
    case "line":
      return phrase("event.line", { ...slots, ...event.place });
    case "timer":
      return phrase("event.timer", { ...slots, span: duration(event.atMs - event.setAtMs) });
    case "output":
      return phrase(`event.output.${event.how}`, { ...slots, text: event.text });
    case "connection":
      return phrase(`event.connection.${event.change}`, {
        service: named(event.service),
        server: event.server,
      });
    case "milestone":
      return phrase(`event.milestone.${event.milestone}`, slots);
    case "setback":
      return phrase(`event.setback.${event.why}`, slots);
    case "enter":
      return phrase(event.regardless ? "event.regardless" : "event.enter", slots);
    case "finish":
      return phrase("event.finish", { ...slots, result: resultName(event.result) });
    case "send":
      return phrase(`event.send.${event.purpose}`, slots);
    case "execute":
      return phrase("event.execute", { ...slots, reply: spellReply(event.reply) });
    case "receive": {
      const waitedMs = event.atMs - event.arrivedAtMs;
      const how = event.late ? "late" : waitedMs > 0 ? "delayed" : "prompt";
      return phrase(`event.receive.${how}`, {
        ...slots,
        reply: spellReply(reply ?? null),
        span: duration(waitedMs),
      });
    }
    case "session-ended":
      return phrase("event.sessionEnded", { service: named(event.service) });
    case "notify":
      return phrase("event.notify", { server: event.server, service: named(event.service) });
    case "replicate":
      return phrase("event.replicate", {
        from: event.from,
        to: event.to,
        span: duration(event.atMs - event.sentAtMs),
      });
    case "lost":
      return phrase(`event.lost.${event.why}`, { from: named(event.from), to: named(event.to) });
    case "lock":
      return describeLock(event);
    case "queue":
      return event.length === 0
        ? phrase("event.emptyQueue", { server: event.server })
        : phrase("event.queue", { server: event.server, names: describeQueue(event) });
    case "stock":
      return phrase(`event.stock.${event.action}`, { ...slots, left: event.left });
    case "mark":
      return phrase(`step.mark.${event.action}`, slots);
    case "effect":
      return phrase(`step.effect.${event.action}`, slots);
    case "down":
    case "up":
      return phrase(`event.${event.kind}`, { process: named(event.process) });
    case "failover":
      return phrase("event.failover", { from: event.from, to: event.to });
    case "follow":
      return phrase("event.follow", { server: event.server, master: event.master });
    case "fault":
    case "recover":
      return phrase(`event.${event.kind}`, { fault: describeFault(fault as Fault, clients) });
    case "end":
      return phrase(`event.end.${event.why}`);
  }
}

function describeLock({ server, change, lock, atMs }: EventOf<"lock">): Phrase {
  if (lock === null) {
    if (change === "restart" || change === "replicated")
      return phrase(`event.lock.${change}Empty`, { server });
    return phrase(`event.lock.${change === "set" || change === "updated" ? "deleted" : change}`, { server });
  }
  const { owners, holds, expiresAtMs } = lock;
  return phrase(`event.lock.${change === "updated" && expiresAtMs === null ? "forever" : change}`, {
    server,
    owners: list(owners.map((client) => ({ client }))),
    count: holds,
    span: duration(Math.max(0, (expiresAtMs ?? atMs) - atMs)),
  });
}
