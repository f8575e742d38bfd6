import { sum } from "d3-array";
import { majorityOf } from "../../collections";
import type { Run } from "../../run";
import { FAULT_KINDS, type FaultKind } from "../../scenario/fault-kinds";
import { LIMITS } from "../../scenario/limits";
import { type Milestone, SENTINEL, STORE } from "../../scenario/names";
import type { Fault, Scenario } from "../../scenario/schema";
import type { Cast } from "../../trace/events";
import { firstBuyers, namesIn, slowest } from "./buyers";
import { decidedAtMs } from "./decided";
import { type FaultPoint, type FaultPoints, pointsOf } from "./fault-points";
import { SEARCH_LIMITS, type SearchRequest } from "./request";

/** What the placing of one more fault in a run has to go on. */
interface Placing extends FaultPoints {
  readonly request: SearchRequest;
  readonly cast: Cast;
  readonly clients: readonly string[];
  /** The lock servers worth aiming at. */
  readonly servers: readonly string[];
  /** Long enough for everyone else to finish: the first length tried, and the probe for shorter ones. */
  readonly longMs: number;
}

function longEnoughFor(scenario: Scenario): number {
  const { lock, redis, shop } = scenario;
  const buyers = firstBuyers(scenario, SEARCH_LIMITS.clients);
  const workMs = sum(buyers, (buyer) => slowest(buyer.workMs));
  const lastStartMs = buyers.at(-1)?.startMs ?? 0;
  const recoveryMs = 2 * (lock.ttlMs + lock.timeoutMs + lock.retryMs) + redis.failoverMs;
  return Math.min(LIMITS.timeMs, lastStartMs + workMs + shop.commitLateMs + recoveryMs);
}

/** Without jitter, the masters that no fault has named yet are alike, so one stands for them all. */
function distinctServers({ scenario, trace: { cast } }: Run, request: SearchRequest): string[] {
  const all = [...cast.masters, ...cast.replicas];
  if (request.unpruned || scenario.network.jitterMs > 0) return all;
  const named = new Set(scenario.faults.flatMap(namesIn));
  const standIn = cast.masters.find((master) => !named.has(master));
  return all.filter((server) => named.has(server) || server === standIn || cast.replicas.includes(server));
}

/** A client is hit at its own milestones and around its own messages; a server at anyone's milestones. */
function pointsFor({ request, milestones, messages, clients }: Placing, process: string): FaultPoint[] {
  const isClient = clients.includes(process);
  const atMilestones = milestones.filter(({ parties, milestone }) =>
    isClient ? parties[0] === process && milestone !== "done" : true,
  );
  if (request.aim?.duringWork) return atMilestones.filter(({ milestone }) => milestone === "read");
  const instants = new Map<number, FaultPoint>();
  for (const message of messages) if (message.parties.includes(process)) instants.set(message.atMs, message);
  return [...atMilestones, ...instants.values()];
}

function onProcesses(
  placing: Placing,
  processes: readonly string[],
  make: (target: string, at: FaultPoint) => Fault[],
): Fault[] {
  return processes.flatMap((target) => pointsFor(placing, target).flatMap((point) => make(target, point)));
}

function aimedAt({ request, clients, servers }: Placing): string[] {
  const { processes } = request.aim ?? {};
  return [...(processes === "servers" ? [] : clients), ...(processes === "clients" ? [] : servers)];
}

function linksOf({ messages, cast, servers }: Placing): Placing["messages"] {
  const alike = cast.masters.filter((master) => !servers.includes(master));
  return messages.filter(({ parties }) => !parties.some((party) => alike.includes(party)));
}

type Moment = Pick<FaultPoint, "trigger">;

/** A master that is cut off serves on until it is replaced. These are the times that put that just after a grant. */
function aheadOfFailover({ request, milestones, fromMs }: Placing): Moment[] {
  return milestones
    .filter(({ milestone }) => milestone === "acquired")
    .map(({ atMs }) => ({ trigger: { atMs: atMs + 1 - request.scenario.redis.failoverMs } }))
    .filter(({ trigger }) => trigger.atMs >= fromMs);
}

/** Outside these, a client has no more use for the store, or none yet. */
const NEEDING_STORE: readonly (Milestone | undefined)[] = ["acquired", "read", "writing"];

/** The ways to cut the network that differ in kind, each at the moments at which it differs from the others. */
function partitions(placing: Placing): Fault[] {
  const { request, cast, clients, messages, longMs } = placing;
  const { masters, replicas, lockServer } = cast;
  const others = lockServer === "redis" && replicas.length > 0 ? [...replicas, SENTINEL] : [...replicas];
  const lockServers = [...masters, ...others];
  const minority = masters.slice(majorityOf(masters.length));
  const [master] = masters;
  const cut = (
    side: string[],
    otherSide: string[],
    moments: readonly Moment[],
    durationMs?: number,
  ): Fault[] =>
    otherSide.length === 0
      ? []
      : moments.map(({ trigger }) => ({
          type: "partition",
          between: [side, otherSide],
          ...(durationMs !== undefined && { durationMs }),
          ...trigger,
        }));
  const messagesOf = (...ends: string[]): FaultPoint[] =>
    messages.filter(({ parties }) => ends.every((end) => parties.includes(end)));
  if (request.aim?.cutsMinority)
    return clients.flatMap((client) => cut([client], minority, messagesOf(client).slice(0, 1)));

  const serviceOf = new Map(cast.clients.map(({ id, service }) => [id, service]));
  const fromLockServers = clients.flatMap((client) => {
    const moments = pointsFor(placing, client);
    const elsewhere = clients.filter((other) => serviceOf.get(other) !== serviceOf.get(client));
    const canFailOver = master !== undefined && others.length > 0;
    return [
      ...cut([client], lockServers, moments, longMs),
      ...cut([client], minority, moments, longMs),
      ...(canFailOver ? cut([client, master], [...others, ...elsewhere], moments, longMs) : []),
    ];
  });
  const fromReplicas =
    master === undefined
      ? []
      : cut([master], others, [...pointsFor(placing, master), ...aheadOfFailover(placing)], longMs);
  const fromStore = clients.flatMap((client) => {
    const inside = pointsFor(placing, client).filter(({ milestone }) => NEEDING_STORE.includes(milestone));
    return [
      ...(lockServers.length > 0 ? cut([client], [...lockServers, STORE], inside, longMs) : []),
      // Alone, it does what losing that one message does.
      ...(request.kinds.includes("drop") ? [] : cut([client], [STORE], messagesOf(client, STORE), longMs)),
    ];
  });
  return [...fromLockServers, ...fromReplicas, ...fromStore];
}

const PLACERS: Record<FaultKind, (placing: Placing) => Fault[]> = {
  pause: (placing) =>
    onProcesses(placing, aimedAt(placing), (target, { trigger }) => [
      { type: "pause", target, durationMs: placing.longMs, ...trigger },
    ]),
  stall: (placing) =>
    onProcesses(placing, placing.clients, (target, { trigger }) => [
      { type: "stall", target, durationMs: placing.longMs, ...trigger },
    ]),
  crash: (placing) =>
    onProcesses(placing, aimedAt(placing), (target, { trigger }) => {
      const restarts = placing.clients.includes(target) ? false : placing.request.aim?.restarts;
      return [
        ...(restarts ? [] : [{ type: "crash", target, ...trigger } as const]),
        ...(restarts === false
          ? []
          : [{ type: "crash", target, ...trigger, restartMs: placing.longMs } as const]),
      ];
    }),
  throw: (placing) =>
    onProcesses(placing, placing.clients, (target, { trigger, milestone }) =>
      milestone === undefined || milestone === "granted" || milestone === "deleting"
        ? []
        : [{ type: "throw", target, ...trigger }],
    ),
  delay: (placing) =>
    linksOf(placing).map(({ from, to, trigger }) => ({
      type: "delay",
      from,
      to,
      byMs: placing.longMs,
      ...trigger,
    })),
  drop: (placing) =>
    linksOf(placing).map(({ from, to, trigger }) => ({ type: "drop", from, to, ...trigger })),
  partition: partitions,
  evict: (placing) =>
    onProcesses(
      placing,
      placing.cast.lockServer === "redis" ? placing.servers : [],
      (target, { trigger, locks }) => (locks.get(target) ? [{ type: "evict", target, ...trigger }] : []),
    ),
  "clock-jump": (placing) =>
    onProcesses(placing, placing.servers, (target, { trigger, locks, atMs }) => {
      const expiresAtMs = locks.get(target)?.expiresAtMs ?? atMs - 1;
      return expiresAtMs < atMs
        ? []
        : [{ type: "clock-jump", target, byMs: expiresAtMs + 1 - atMs, ...trigger }];
    }),
};

/**
 * Every fault that could be added to a run after the last one added, each at its longest. Placing
 * faults in the order that they fire visits each combination once, and keeps the run before them as it was.
 */
export function placementsFor(run: Run, added: readonly Fault[], request: SearchRequest): Fault[] {
  const { scenario, trace } = run;
  const last = added.at(-1);
  const fired =
    last && trace.facts.find((fact) => fact.kind === "fault" && fact.fault === scenario.faults.length - 1);
  // A fault at a milestone leaves that same milestone open to another.
  const after = fired === undefined ? 0 : last?.when === undefined ? fired.index : fired.cause;

  const clients = firstBuyers(scenario, SEARCH_LIMITS.clients).map(({ id }) => id);
  const placing: Placing = {
    ...pointsOf(run, new Set(clients), after, decidedAtMs(run, request)),
    request,
    cast: trace.cast,
    clients,
    servers: distinctServers(run, request),
    longMs: longEnoughFor(scenario),
  };
  const isLeft = (kind: FaultKind): boolean =>
    request.kinds.includes(kind) &&
    added.filter(({ type }) => type === kind).length < (request.mostOfKind?.[kind] ?? request.maxFaults);
  const hitsClient = (fault: Fault): number => Number("target" in fault && clients.includes(fault.target));
  const faults = FAULT_KINDS.filter(isLeft)
    .flatMap((kind) => PLACERS[kind](placing))
    .sort((a, b) => hitsClient(b) - hitsClient(a));
  return last === undefined ? faults : faults.filter((fault) => !swapsWith(last, fault));
}

const triggerKey = ({ atMs, when }: Fault): string => `${atMs} ${when?.client} ${when?.reaches}`;
const subjectKey = (fault: Fault): string => `${fault.type} ${namesIn(fault).join(" ")}`;

/** Of two faults with one trigger, only one order is tried. */
const swapsWith = (last: Fault, next: Fault): boolean =>
  triggerKey(last) === triggerKey(next) && subjectKey(next) <= subjectKey(last);
