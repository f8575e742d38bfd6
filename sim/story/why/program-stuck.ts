// Why a program's lock stays.

import type { Violation } from "../../checks/verdict";
import { type CaseFile, ofClient } from "./case-file";
import type { Cause } from "./cause";
import {
  blame,
  commandsBy,
  explainResend,
  faultsAgainst,
  lifetimeOf,
  refusalOf,
  sentFor,
} from "./program-file";

/** Why the holder never let go. Nothing if it crashed by a fault, or simply sent no release. */
export function explainUnreleased(file: CaseFile, client: string, grant: number): Cause[] {
  const end = file.trace.eventCount - 1;
  const finish = file.last("finish", end, ofClient(client));
  if (finish?.result === "crashed") {
    const exit = file.last(
      "output",
      finish.index,
      (output) => output.how === "uncaught" && file.sameProcess(output.client, client),
    );
    if (exit === undefined) return [];
    return [
      ...file.faultBehind(exit),
      { kind: "program", what: "uncaught", event: exit.index, client, place: exit.place },
    ];
  }

  const own = commandsBy(file, client);
  const take = own.find(({ change }) => change?.index === grant);
  const exit = file.last("leave", end, ofClient(client));
  if (take === undefined) return [];
  if (exit === undefined && take.receipt === undefined) {
    const again = own.find(({ repeats }) => repeats === take);
    if (again?.execution === undefined || again.change !== undefined)
      return [...faultsAgainst(file, take, end), { kind: "grant-unheard", event: grant, client }];
    const { index: event } = refusalOf(file, again) ?? again.execution;
    return [...explainResend(file, again), blame("refused-by-own-key", again, { event })];
  }

  const last = own.findLast(
    ({ send, timer }) => send.index > (exit?.index ?? end) && send.server === take.send.server && !timer,
  );
  if (last === undefined) return [];
  if (last.execution === undefined) return [...faultsAgainst(file, last, end), blame("undelivered", last)];
  return last.name === "GET" ? [] : [blame("does-not-release", last)];
}

/** Why the key does not run out by itself. Nothing if no command is behind that. */
export function explainLasting(
  file: CaseFile,
  { clients: [client = ""], keptAlive, lastsMs, event: end }: Extract<Violation, { kind: "deadlock" }>,
): Cause[] {
  const change = file.last(
    "lock",
    end,
    (each) => each.change !== "replicated" && each.lock?.owners[0] === client,
  );
  if (change === undefined || change.by === null) return [];
  const last = sentFor(file, change);
  if (!keptAlive) return [blame("sets-no-expiry", last)];
  // The same line does the same over and over, so the first time that it does harm stands for all.
  const since = lastsMs === undefined ? file.last("finish", end, ofClient(client))?.index : undefined;
  const sent =
    commandsBy(file, last.send.client).find(
      (each) =>
        each.change !== undefined &&
        each.change.index > (since ?? -1) &&
        each.change.change === change.change &&
        each.place?.line === last.place?.line &&
        each.timer?.place?.line === last.timer?.place?.line &&
        lifetimeOf(each.change) === lifetimeOf(change),
    ) ?? last;
  if (lastsMs !== undefined) return [blame("sets-expiry", sent, { spanMs: lifetimeOf(change) })];
  return [
    sent.timer ? blame("renewal-goes-on", sent, { place: sent.timer.place }) : blame("keeps-extending", sent),
  ];
}
