import { subjectOf } from "../../../sim/scenario/fault-kinds";
import { LIMITS } from "../../../sim/scenario/limits";
import { isServerName, STORE } from "../../../sim/scenario/names";
import type { Fault, Scenario } from "../../../sim/scenario/schema";
import { clientsOf, lockServersOf } from "./cast";

export type Trigger = Pick<Fault, "atMs" | "when">;

export const triggerOf = ({ atMs, when }: Trigger): Trigger => (when ? { when } : { atMs });

/**
 * A valid fault of this type, aimed at `subject` if it can be. It lasts three TTLs, which is long enough to
 * cost a holder its lock.
 */
export function newFault(scenario: Scenario, type: Fault["type"], trigger: Trigger, subject?: string): Fault {
  const spanMs = Math.min(LIMITS.timeMs, 3 * scenario.lock.ttlMs);
  const clients = clientsOf(scenario);
  const [master = STORE, ...otherServers] = lockServersOf(scenario);
  const client = clients.find((id) => id === subject) ?? (clients[0] as string);
  const isServer = subject !== undefined && isServerName(subject);
  const [target, server, peer] = isServer ? [subject, subject, client] : [client, master, master];
  switch (type) {
    case "crash":
      return { type, target, ...trigger };
    case "pause":
      return { type, target, durationMs: spanMs, ...trigger };
    case "stall":
      return { type, target: client, durationMs: spanMs, ...trigger };
    case "throw":
      return { type, target: client, ...trigger };
    case "partition":
      return {
        type,
        between: [[target], isServer ? [peer] : [master, ...otherServers]],
        durationMs: spanMs,
        ...trigger,
      };
    case "delay":
      return { type, from: target, to: peer, byMs: spanMs, ...trigger };
    case "drop":
      return { type, from: target, to: peer, ...trigger };
    case "clock-jump":
      return { type, target: server, byMs: spanMs, ...trigger };
    case "evict":
      return { type, target: server, ...trigger };
  }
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
