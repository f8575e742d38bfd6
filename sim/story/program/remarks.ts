import type { Trace, TraceEvent } from "../../trace/events";
import type { Narration } from "../situations";
import { commandsOf } from "./commands";
import { excerptOf } from "./excerpt";

/** What a program logs or throws, and what its client library does about a lost connection. */
export function remarkOn(event: TraceEvent, trace: Trace): Narration | null {
  switch (event.kind) {
    case "output": {
      const { how, client, place, text } = event;
      return { situation: `program.${how}`, client, place, text: excerptOf(text) };
    }
    case "connection":
      return { situation: `program.${event.change}`, other: event.service, group: [event.server] };
    case "resend": {
      const sent = commandsOf(trace).get(event.index + 1);
      if (sent === undefined) return null;
      const { name: command, place, send } = sent;
      return { situation: "program.resend", client: event.client, command, place, group: [send.server] };
    }
    default:
      return null;
  }
}
