import type { Violation } from "../../checks/verdict";
import { causes } from "../../faults";
import type { Purpose } from "../../trace/events";
import { hasDefence } from "../../trace/header";
import { lockServerOf } from "../lock-servers";
import { type CaseFile, ofClient, sentBy } from "./case-file";
import { type Cause, type ClientCause, interleaved } from "./cause";
import { editBehind, lastEdit } from "./edits";
import { explainLasting, explainUnreleased } from "./program-stuck";

type Deadlock = Extract<Violation, { kind: "deadlock" }>;

const TIMEOUTS: Partial<Record<Purpose, ClientCause>> = {
  take: "grant-unheard",
  expire: "expire-fails",
  read: "request-fails",
  write: "request-fails",
  check: "release-fails",
  release: "release-fails",
  cleanup: "release-fails",
};

/** Why the holder never let go, then why the lock does not run out by itself. */
export function explainDeadlock(file: CaseFile, deadlock: Deadlock): Cause[] {
  const client = deadlock.clients[0] as string;
  const grant =
    file.last("lock", deadlock.event, ({ change, by }) => change === "set" && by === client)?.index ?? 0;
  const unreleased = whyUnreleased(file, deadlock, client, grant);
  const lasting = file.isProgram ? explainLasting(file, deadlock) : [];
  if (lasting.length > 0) return interleaved(unreleased, lasting);
  const isNew = ({ kind, event }: Cause): boolean =>
    kind !== "edited-script" || !unreleased.some((cause) => cause.event === event);
  return [...unreleased, ...whyAlive(file, deadlock, client, grant).filter(isNew)];
}

function whyUnreleased(
  file: CaseFile,
  { holder, event: end }: Deadlock,
  client: string,
  grant: number,
): Cause[] {
  const own = ofClient(client);
  const revival = explainRevival(file, client, grant, end);
  if (revival.length > 0) return revival;
  const ofProgram = file.isProgram ? explainUnreleased(file, client, grant) : [];
  if (ofProgram.length > 0) return ofProgram;
  const finish = file.last("finish", end, own);
  if (holder === "crashed" && finish !== undefined) {
    // Only a request that has gone inside has reached its try block.
    const isInTry = hasDefence(file.trace.header, "finally") && file.last("enter", end, own) !== undefined;
    const skipped: Cause[] = isInTry ? [{ kind: "finally-skipped", event: finish.index, client }] : [];
    return [...file.faultBehind(finish), ...skipped];
  }

  const nest = file.last("nest", end, own);
  const setback = file.first("setback", Math.max(grant, nest?.index ?? 0), end, own);
  if (holder === "waiting" && nest !== undefined && setback !== undefined) {
    return [{ kind: "waits-for-itself", event: setback.index, client }];
  }

  const unlock = lastEdit(file, end, client, ["release", "cleanup"]).filter(({ event }) => event > grant);
  if (unlock.length > 0) return unlock;

  const released = file.first("send", grant, end, sentBy(client, "check", "release"));
  const skipped: Cause[] =
    finish === undefined || released !== undefined
      ? []
      : [{ kind: "release-skipped", event: finish.index, client }];
  const thrown = file.last("throw", end, own);
  if (thrown !== undefined && released === undefined) {
    const faults = file.faultsInForce(
      0,
      thrown.index,
      (fault) => causes(fault, "exception") && fault.target === client,
    );
    // The fault only waits for the next business code, so it is the exception that shows it.
    return [...faults.slice(0, 1).map((fault) => ({ ...fault, event: thrown.index })), ...skipped];
  }

  const purposes = Object.keys(TIMEOUTS) as Purpose[];
  const timeout =
    (released && file.firstTimeout(client, purposes, released.index, end)) ??
    file.firstTimeout(client, purposes, grant, end);
  if (timeout !== undefined) {
    const kind = TIMEOUTS[file.sendOf(timeout).purpose] as ClientCause;
    return [...file.faultsBehindTimeout(timeout), { kind, event: timeout.index, client }, ...skipped];
  }
  const misread = setback !== undefined && file.trace.header.intent?.misreadsGrant;
  if (misread) return [{ kind: "grant-misread", event: setback.index, client }];
  return [...lastEdit(file, end, client, ["take", "read", "write"]), ...skipped];
}

/** A lock that its holder did remove comes back if a disk or a replica never saw the removal. */
function explainRevival(file: CaseFile, client: string, grant: number, end: number): Cause[] {
  const removal = file.first("lock", grant, end, ({ by, lock }) => by === client && lock === null);
  if (removal === undefined) return [];
  const restart = file.first(
    "lock",
    removal.index,
    end,
    ({ change, lock }) => change === "restart" && lock !== null,
  );
  const revival = restart ?? file.first("failover", -1, end, ({ from }) => from === removal.server);
  if (revival === undefined) return [];
  return [...file.faultBehind(revival), { kind: "release-forgotten", event: revival.index, client }];
}

function whyAlive(
  file: CaseFile,
  { keptAlive, lastsMs, event: end }: Deadlock,
  client: string,
  grant: number,
): Cause[] {
  if (!keptAlive) {
    const meantToExpire = hasDefence(file.trace.header, "separate-expiry");
    const sent = file.first("send", grant, end, sentBy(client, "expire"));
    const event = file.first("setback", grant, end)?.index ?? end;
    return [{ kind: meantToExpire && sent === undefined ? "expire-never-sent" : "no-expiry", event }];
  }
  if (lastsMs !== undefined) return whyFarOff(file, client, end);
  const refresh = file.last(
    "lock",
    end,
    ({ change, by, lock }) => change === "updated" && by !== null && lock?.owners[0] === client,
  );
  if (refresh === undefined) return [];
  const { index: event } = refresh;
  const send = file.commandBehind(refresh);
  if (lockServerOf(file.trace.cast).hasSessions) return [{ kind: "session-goes-on", event, client }];
  const edit = editBehind(file, refresh);
  if (edit.length > 0) return edit;
  return [
    send?.purpose === "renew"
      ? { kind: "watchdog-goes-on", event, client: send.client }
      : { kind: "waiters-refresh", event },
  ];
}

/** An edited script set the expiry, or a clock went back under it. */
function whyFarOff(file: CaseFile, client: string, end: number): Cause[] {
  const change = file.last("lock", end, ({ lock }) => lock?.owners[0] === client);
  if (change === undefined) return [];
  const jumps = file.faultsInForce(0, end, (fault) => causes(fault, "skew") && fault.byMs < 0);
  return [...editBehind(file, change), ...jumps, { kind: "far-expiry", event: change.index }];
}
