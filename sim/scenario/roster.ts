import type { Scenario, WorkTime } from "./schema";

export interface RosterEntry {
  readonly id: string;
  /** The process that serves this client. A client with a service of its own lends it its id. */
  readonly service: string;
  readonly startMs: number;
  readonly workMs: WorkTime;
  readonly token?: string;
}

/** Spells out a scenario's clients, whether they are listed or a crowd. */
export function rosterOf({ clients, shop }: Pick<Scenario, "clients" | "shop">): RosterEntry[] {
  if (Array.isArray(clients)) {
    return clients.map(({ id, service = id, startMs, workMs = shop.workMs, token }) => ({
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
    workMs: shop.workMs,
  }));
}

export const serviceCountOf = (scenario: Pick<Scenario, "clients" | "shop">): number =>
  new Set(rosterOf(scenario).map(({ service }) => service)).size;
