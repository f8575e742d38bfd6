// The questions that explanations ask of a program's commands.

import type { EventOf } from "../../trace/events";
import { commandsOf, type Sent } from "../program/commands";
import type { CaseFile } from "./case-file";
import type { Cause, ProgramCause } from "./cause";

export const commandsBy = ({ trace }: CaseFile, client: string): Sent[] =>
  [...commandsOf(trace).values()].filter(({ send }) => send.client === client);

/** Of a change that a client made. */
export const sentFor = (file: CaseFile, change: EventOf<"lock">): Sent =>
  commandsOf(file.trace).get(file.commandBehind(change)?.index as number) as Sent;

/** Names a command and its line, at the last that the trace shows of it on the server. */
export function blame(what: ProgramCause, sent: Sent, facts?: Partial<Cause & { kind: "program" }>): Cause {
  const { send, name, place, change, execution } = sent;
  const { index: event } = change ?? execution ?? send;
  return {
    kind: "program",
    what,
    event,
    client: send.client,
    server: send.server,
    command: name,
    place,
    ...facts,
  };
}

export const refusalOf = (file: CaseFile, { receipt }: Sent): EventOf<"setback"> | undefined =>
  receipt && file.first("setback", receipt.index, receipt.index + 2, ({ cause }) => cause === receipt.index);

/** How long a change leaves a key to live. */
export const lifetimeOf = ({ lock, atMs }: EventOf<"lock">): number => (lock?.expiresAtMs ?? Infinity) - atMs;

/** The faults that kept a command from its server, or its reply from the client, until an event. */
export function faultsAgainst(file: CaseFile, { send }: Sent, until: number): Cause[] {
  const answered = file.last("receive", send.index, (receipt) => {
    const { client, server } = file.sendOf(receipt);
    return server === send.server && file.sameProcess(client, send.client);
  });
  const idle = file.run.verdict.missed.map((index) => file.trace.header.faults[index]);
  return file
    .faultsInTheWay(send, until, answered?.call ?? -1)
    .filter((cause) => cause.kind === "fault" && !idle.includes(cause.fault));
}

/** Why a command was sent a second time, if it was. */
export function explainResend(file: CaseFile, sent: Sent): Cause[] {
  const { repeats, send } = sent;
  return repeats
    ? [...faultsAgainst(file, repeats, send.index), blame("resends", sent, { event: send.cause })]
    : [];
}
