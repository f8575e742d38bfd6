import { strikes } from "../../faults";
import type { EventOf } from "../../trace/events";
import { type CaseFile, sentBy } from "./case-file";
import type { Cause } from "./cause";

/** Why a ZooKeeper node expired, if its client had ended the session that made it. Otherwise nothing. */
export function explainOutage(file: CaseFile, client: string, expiry: number): Cause[] {
  const created = file.last("send", expiry, sentBy(client, "enqueue"));
  const ending = file.first("session-ended", created?.index ?? expiry, expiry, ({ service }) =>
    file.sameProcess(service, client),
  );
  if (ending === undefined) return [];

  const timeout = file.trace.at(ending.cause) as EventOf<"timeout">;
  const { masters, replicas } = file.trace.cast;
  const isMember = (name: string): boolean => masters.includes(name) || replicas.includes(name);
  // A server that is well answers nobody either, once the others are gone.
  const faults = file.faultsInForce(timeout.call, ending.index, (fault) =>
    "between" in fault
      ? fault.between.every((side) => side.some((name) => isMember(name) || file.sameProcess(name, client)))
      : strikes(fault, "process") && isMember(fault.target),
  );
  return [
    ...(faults.length > 0 ? faults : file.faultsBehindTimeout(timeout)),
    { kind: "no-connection", event: timeout.index, client },
    { kind: "session-ended", event: ending.index, client },
    { kind: "node-times-out", event: expiry, client },
  ];
}
