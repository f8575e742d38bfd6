import type { Scenario, WorkTime } from "./schema";
import { workTimeOf } from "./workload";

export interface RosterEntry {
  readonly id: string;
  /** The process that serves this client. A client with a service of its own lends it its id. */
  readonly service: string;
  readonly startMs: number;
  readonly workMs: WorkTime;
  readonly token?: string;
}

/** Spells out a scenario's clients, whether they are listed or a crowd. */
export function rosterOf(scenario: Pick<Scenario, "clients" | "shop" | "workload">): RosterEntry[] {
  const { clients } = scenario;
  const usualMs = workTimeOf(scenario);
  if (Array.isArray(clients)) {
    return clients.map(({ id, service = id, startMs, workMs = usualMs, token }) => ({
      id,
      service,
      startMs,
      workMs,
      token,
    }));
  }
  const { count, services = count, overMs } = clients;
  return Array.from({ length: count }, (_, index) => ({
    id: `c${index + 1}`,
    service: `s${(index % services) + 1}`,
    startMs: Math.floor((index * overMs) / count),
    workMs: usualMs,
  }));
}

export const serviceCountOf = (scenario: Pick<Scenario, "clients" | "shop" | "workload">): number =>
  new Set(rosterOf(scenario).map(({ service }) => service)).size;
