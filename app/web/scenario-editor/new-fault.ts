import { descriptorOf, type Fault, subjectOf, withSize } from "../../../sim/faults";
import type { Trigger } from "../../../sim/faults/trigger";
import { isServerName, STORE } from "../../../sim/names";
import { LIMITS } from "../../../sim/scenario/limits";
import type { Scenario } from "../../../sim/scenario/schema";
import { clientsOf, lockServersOf } from "./cast";

export const triggerOf = ({ atMs, when }: Trigger): Trigger => (when ? { when } : { atMs });

/** Only a program reads a client's clock, so only there can a jump of it matter. */
export const hasOwnClock = ({ lock }: Scenario, type: Fault["type"]): boolean =>
  lock.preset === "program" && descriptorOf(type).causes === "skew";

/**
 * A valid fault of this type, aimed at `subject` if it can be. It lasts three TTLs, which is long enough to
 * cost a holder its lock, but what crashes stays down.
 */
export function newFault(scenario: Scenario, type: Fault["type"], trigger: Trigger, subject?: string): Fault {
  const spanMs = Math.min(LIMITS.timeMs, 3 * scenario.lock.ttlMs);
  const clients = clientsOf(scenario);
  const [master = STORE, ...otherServers] = lockServersOf(scenario);
  const client = clients.find((id) => id === subject) ?? (clients[0] as string);
  const isServer = subject !== undefined && isServerName(subject);
  const [target, server, peer] = isServer ? [subject, subject, client] : [client, master, master];
  const { strikes, causes } = descriptorOf(type);
  const address = {
    process: { target },
    request: { target: client },
    server: { target: hasOwnClock(scenario, type) && subject === client ? client : server },
    message: { from: target, to: peer },
    network: { between: [[target], isServer ? [peer] : [master, ...otherServers]] },
  }[strikes];
  return { ...withSize({ type, ...address } as Fault, causes === "outage" ? undefined : spanMs), ...trigger };
}

/** Another type of fault at the same moment and, if it can be, on the same target. */
export const retyped = (scenario: Scenario, fault: Fault, type: Fault["type"]): Fault =>
  newFault(scenario, type, triggerOf(fault), subjectOf(fault));

export const retimed = ({ atMs: _atMs, when: _when, ...fault }: Fault, trigger: Trigger): Fault => ({
  ...fault,
  ...trigger,
});

export const afterFirstRead = (scenario: Scenario): Trigger => ({
  when: { client: clientsOf(scenario)[0] as string, reaches: "read", afterMs: 0 },
});

export const withFault = (scenario: Scenario, fault: Fault): Scenario => ({
  ...scenario,
  faults: [...scenario.faults, fault],
});
