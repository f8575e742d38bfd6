// Why a defence that was on did not keep a client from losing its key.

import { majorityOf } from "../../collections";
import { causes, haltsProcess } from "../../faults";
import type { EventOf } from "../../trace/events";
import { hasDefence } from "../../trace/header";
import { type CaseFile, ofClient, sentBy } from "./case-file";
import { type Cause, interleaved } from "./cause";

/** How a client lost its key. */
interface Loss {
  readonly client: string;
  readonly chain: readonly Cause[];
  /** The chain's last link, which is the loss itself. */
  readonly end: Cause;
  /** Undefined if the client has yet to go inside. */
  readonly entry: EventOf<"enter"> | undefined;
}

/** Says nothing if it was off, or is not meant for this kind of loss. */
type Defence = (file: CaseFile, loss: Loss) => Cause | undefined;

const hasClockJump = ({ chain }: Loss): boolean =>
  chain.some((cause) => cause.kind === "fault" && causes(cause.fault, "skew"));

const watchdog: Defence = (file, loss) => {
  const { client, chain, end, entry } = loss;
  const periodMs = file.trace.header.intent?.renewsEveryMs;
  if (periodMs === undefined || end.kind !== "key-expires") return undefined;
  const { event } = end;
  const failure = chain.find(({ kind }) => kind === "renewal-fails");
  if (failure !== undefined) return givesUp(file, client, failure.event, event, periodMs);
  if (chain.some(({ kind }) => kind === "renewal-not-replicated" || kind === "edited-script"))
    return undefined;
  if (chain.some(({ kind }) => kind === "no-renewal")) return stopsOnRefusal(file, client, event);
  if (entry === undefined || entry.index > event) return { kind: "watchdog-not-started", event, client };
  const stop = file.last(
    "milestone",
    event,
    (each) => each.client === client && each.milestone === "deleting",
  );
  return stop !== undefined && !hasClockJump(loss)
    ? { kind: "watchdog-stopped", event: stop.index, client }
    : { kind: "renewal-too-late", event, client };
};

/** A watchdog on several masters stops once it has no majority, and the keys that it has left run out. */
function stopsOnRefusal(file: CaseFile, client: string, expiry: number): Cause | undefined {
  const { masters } = file.trace.cast;
  const isRenewal = sentBy(client, "renew");
  const last = file.last("send", expiry, isRenewal);
  const round = last && file.first("send", -1, expiry, (send) => isRenewal(send) && send.atMs === last.atMs);
  if (round === undefined) return undefined;
  let spare = masters.length - majorityOf(masters.length);
  const refusal = file.first(
    "execute",
    round.index,
    expiry,
    (execution) => execution.reply === 0 && isRenewal(file.sendOf(execution)) && --spare < 0,
  );
  return refusal && { kind: "watchdog-refused", event: refusal.index, client };
}

/** A watchdog that had the time to try again, and did not. */
function givesUp(
  file: CaseFile,
  client: string,
  failure: number,
  expiry: number,
  periodMs: number,
): Cause | undefined {
  const leftMs = file.timeOf(expiry) - file.timeOf(failure);
  const isExcused =
    leftMs <= periodMs ||
    file
      .holdups(client, failure, expiry)
      .some((cause) => cause.kind === "fault" && haltsProcess(cause.fault)) ||
    file.last("leave", expiry, ofClient(client)) !== undefined ||
    file.first("send", failure, expiry, sentBy(client, "renew"));
  return isExcused ? undefined : { kind: "watchdog-gives-up", event: failure, client };
}

const validityCheck: Defence = (file, loss) => {
  const { client, end, entry } = loss;
  if (!hasDefence(file.trace.header, "validity-check") || end.kind !== "key-expires" || !entry)
    return undefined;
  return {
    kind: hasClockJump(loss) ? "validity-by-own-clock" : "validity-on-entry",
    event: entry.index,
    client,
  };
};

const persistence: Defence = (file, { end }) =>
  hasDefence(file.trace.header, "periodic-sync") && end.kind === "restarts-without-key"
    ? { ...end, kind: "not-synced" }
    : undefined;

const delayedRestart: Defence = (file, { client, end }) =>
  hasDefence(file.trace.header, "delayed-restart") && end.kind === "restarts-without-key"
    ? { kind: "outlasts-restart-delay", event: end.event, client }
    : undefined;

const WAIT_FAILURES = {
  "restarts-without-key": "wait-copy-unused",
  promoted: "wait-covers-others",
  "stale-grant": "wait-on-old-master",
} as const;

const replicaWait: Defence = (file, { client, end, entry }) => {
  if (!hasDefence(file.trace.header, "replica-wait") || !entry || !Object.hasOwn(WAIT_FAILURES, end.kind))
    return undefined;
  const take = file.last("send", entry.index, sentBy(client, "take"));
  if (file.first("send", take?.index ?? -1, entry.index, sentBy(client, "confirm")) === undefined)
    return { kind: "wait-skipped", event: entry.index, client };
  const copy = file.last(
    "lock",
    end.event,
    ({ server, change, lock }) =>
      "server" in end && server === end.server && change === "replicated" && lock?.owners[0] === client,
  );
  if (copy !== undefined) return { kind: "wait-copy-lost", event: end.event, client };
  return { kind: WAIT_FAILURES[end.kind as keyof typeof WAIT_FAILURES], event: end.event, client };
};

const DEFENCES: readonly Defence[] = [watchdog, validityCheck, persistence, delayedRestart, replicaWait];

/** The chain behind a loss as things stood at an event, with a link for each defence that did not prevent it. */
export function withLockDefences(
  file: CaseFile,
  client: string,
  at: number,
  chain: readonly Cause[],
): Cause[] {
  const end = chain.at(-1);
  if (end === undefined) return [];
  const loss = { client, chain, end, entry: file.last("enter", at, ofClient(client)) };
  const failures = DEFENCES.flatMap((defence) => defence(file, loss) ?? []);
  return [...interleaved(chain.slice(0, -1), failures), end];
}
