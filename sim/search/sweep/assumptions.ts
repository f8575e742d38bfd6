import type { Setting, SweepRequest } from "./request";
import { designAt } from "./sale";

/** A program sets these in its code. */
const PROGRAMS_OWN = ["ttlMs", "retryMs", "maxWaitMs", "maxTries"];

/** Every figure that a sweep's results rest on, but for the one that it varies. */
export function assumptionsOf(request: SweepRequest) {
  const { conditions, locks, values, variable } = request;
  const first = { lock: locks[0], value: values[0] } as Setting;
  const { shop, lock, redis, network, seed } = designAt(request, first);
  const figures = {
    buyers: conditions.buyers,
    buyersPerSecond: conditions.buyersPerSecond,
    stock: shop.stock,
    workMedianMs: conditions.workMedianMs,
    workP99Ms: conditions.workP99Ms,
    pausesPerHour: conditions.pausesPerHour,
    pauseMedianMs: conditions.pauseMedianMs,
    pauseP99Ms: conditions.pauseP99Ms,
    crashesPerHour: conditions.crashesPerHour,
    failoversPerHour: conditions.failoversPerHour,
    failoverMs: redis.failoverMs,
    replicas: redis.replicas,
    replicationMs: redis.replicationMs,
    ttlMs: lock.ttlMs,
    retryMs: lock.retryMs,
    timeoutMs: lock.timeoutMs,
    maxWaitMs: lock.maxWaitMs ?? null,
    maxTries: lock.maxTries ?? null,
    latencyMs: network.latencyMs,
    jitterMs: network.jitterMs,
    seed,
  };
  const isProgramAlone = locks.every((preset) => preset === "program");
  return (Object.entries(figures) as [keyof typeof figures, number | null][]).filter(
    ([name]) => name !== variable && !(isProgramAlone && PROGRAMS_OWN.includes(name)),
  );
}

/** Its figure is null where there is no limit. */
export type Assumption = ReturnType<typeof assumptionsOf>[number][0];

/** The scenario's fields that a sweep puts aside, since it draws its own sales. */
export const unusedFields = ({
  scenario,
}: SweepRequest): ("clients" | "stock" | "faults" | "horizonMs")[] => [
  "clients",
  "stock",
  ...(scenario.faults.length > 0 ? (["faults"] as const) : []),
  ...(scenario.horizonMs === undefined ? [] : (["horizonMs"] as const)),
];
