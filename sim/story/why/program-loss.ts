// How a program's client came to be without its key.

import { causes } from "../../faults";
import type { EventOf } from "../../trace/events";
import { type CaseFile, ofClient } from "./case-file";
import type { Cause } from "./cause";
import { blame, commandsBy, explainResend, faultsAgainst, lifetimeOf, sentFor } from "./program-file";

type LockEvent = EventOf<"lock">;

/** These delete a key whatever is in it. */
const BLIND = new Set(["DEL", "UNLINK"]);

export function explainOwnDeletion(file: CaseFile, removal: LockEvent): Cause[] {
  const sent = sentFor(file, removal);
  const { client, index, atMs } = sent.send;
  const entry = file.last("enter", index, ofClient(client));
  if (entry === undefined || file.last("leave", index, ofClient(client)))
    return [...explainResend(file, sent), { kind: "deletes-own", event: removal.index, client }];
  // No work is over in the instant in which it starts, so this code has not waited for it.
  const unawaited: Cause[] =
    atMs === entry.atMs && !sent.timer
      ? [{ kind: "program", what: "not-awaited", event: entry.index, client }]
      : [];
  return [...unawaited, blame("releases-early", sent)];
}

/** A deadline in the value has passed, or looks to the other's clock as if it had. */
export function explainOverwrite(file: CaseFile, client: string, overwrite: LockEvent): Cause[] {
  const { index: event, server, atMs } = overwrite;
  const { ttlMs, inferredLock } = file.trace.header;
  const sent = sentFor(file, overwrite);
  const overwrites = blame("overwrites", sent, { event });
  const written = file.last("lock", event - 1, (change) => change.server === server && change.by === client);
  if (!inferredLock?.hasDeadlineInValue || written === undefined) return [overwrites];
  if (atMs - written.atMs >= ttlMs) {
    const passes: Cause = { kind: "program", what: "deadline-passes", event, client };
    return [...file.holdups(client, written.index, event), passes, overwrites];
  }
  const jumps = file.faultsInForce(
    0,
    event,
    (fault) =>
      causes(fault, "skew") && file.sameProcess(fault.target, fault.byMs > 0 ? sent.send.client : client),
  );
  return [...jumps, overwrites];
}

/** What led a command to delete the lock that `victim` had set. */
export function explainDeletion(file: CaseFile, removal: LockEvent, victim: LockEvent | undefined): Cause[] {
  const sent = sentFor(file, removal);
  const { send, name, repeats } = sent;
  const earlier = commandsBy(file, send.client).filter((each) => each.send.index < send.index);
  const last = earlier.findLast((each) => each.send.server === send.server);
  const takenAt = victim?.index ?? -1;
  const isChecked = BLIND.has(name) && last?.name === "GET" && (last.execution?.index ?? Infinity) < takenAt;
  const delays =
    repeats === undefined && send.index < takenAt ? faultsAgainst(file, sent, removal.index) : [];
  const token = earlier.findLast(({ change }) => change?.change === "set")?.change?.lock?.value;
  const isTwin =
    token !== undefined && token === victim?.lock?.value && send.command.slice(3).includes(token);
  return [
    ...delays,
    ...explainResend(file, sent),
    ...(isTwin ? [{ kind: "shares-token", event: removal.index, client: send.client } as const] : []),
    blame(isChecked ? "deletes-after-check" : "deletes-foreign", sent, { event: removal.index }),
  ];
}

/** What the commands show of why a key ran out after its last `refresh`. Nothing if the client was only slow. */
export function explainUnrenewed(
  file: CaseFile,
  client: string,
  refresh: LockEvent,
  expiry: LockEvent,
): Cause[] {
  const last = sentFor(file, refresh);
  const isCutShort = refresh.change === "updated" && lifetimeOf(refresh) < file.trace.header.ttlMs;
  const shortened = isCutShort ? [blame("sets-expiry", last, { spanMs: lifetimeOf(refresh) })] : [];
  const since = commandsBy(file, client).filter(
    ({ send }) => send.server === expiry.server && last.send.index <= send.index && send.index < expiry.index,
  );
  for (const sent of since) {
    const isSettled =
      (sent.receipt?.index ?? Infinity) < expiry.index || since.some(({ repeats }) => repeats === sent);
    const faults = isSettled ? [] : faultsAgainst(file, sent, expiry.index);
    const hasRun = (sent.execution?.index ?? Infinity) < expiry.index;
    if (faults.length > 0)
      return [
        ...shortened,
        ...faults,
        hasRun ? blame("unanswered", sent) : blame("undelivered", sent, { event: sent.send.index }),
      ];
  }
  const futile = since.findLast(
    ({ name, timer, change, execution: ran }) =>
      timer && !change && name !== "GET" && ran && refresh.atMs < ran.atMs && ran.index < expiry.index,
  );
  const holdups = isCutShort || futile ? file.holdups(client, refresh.index, expiry.index) : [];
  return [...shortened, ...holdups, ...(futile ? [blame("does-not-renew", futile)] : [])];
}
