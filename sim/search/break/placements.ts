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
import { type Opening, type Openings, openingsOf } from "./openings";
import { SEARCH_LIMITS, type SearchRequest } from "./request";

/** What the placing of one more fault in a run has to go on. */
interface Field extends Openings {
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
function openingsFor({ request, milestones, messages, clients }: Field, process: string): Opening[] {
  const isClient = clients.includes(process);
  const atMilestones = milestones.filter(({ parties, milestone }) =>
    isClient ? parties[0] === process && milestone !== "done" : true,
  );
  if (request.aim?.duringWork) return atMilestones.filter(({ milestone }) => milestone === "read");
  const instants = new Map<number, Opening>();
  for (const message of messages) if (message.parties.includes(process)) instants.set(message.atMs, message);
  return [...atMilestones, ...instants.values()];
}

function onProcesses(
  field: Field,
  processes: readonly string[],
  make: (target: string, at: Opening) => Fault[],
): Fault[] {
  return processes.flatMap((target) =>
    openingsFor(field, target).flatMap((opening) => make(target, opening)),
  );
}

function aimedAt({ request, clients, servers }: Field): string[] {
  const { processes } = request.aim ?? {};
  return [...(processes === "servers" ? [] : clients), ...(processes === "clients" ? [] : servers)];
}

function linksOf({ messages, cast, servers }: Field): Field["messages"] {
  const alike = cast.masters.filter((master) => !servers.includes(master));
  return messages.filter(({ parties }) => !parties.some((party) => alike.includes(party)));
}

type Moment = Pick<Opening, "trigger">;

/** A master that is cut off serves on until it is replaced. These are the times that put that just after a grant. */
function aheadOfFailover({ request, milestones, fromMs }: Field): Moment[] {
  return milestones
    .filter(({ milestone }) => milestone === "acquired")
    .map(({ atMs }) => ({ trigger: { atMs: atMs + 1 - request.scenario.redis.failoverMs } }))
    .filter(({ trigger }) => trigger.atMs >= fromMs);
}

/** Outside these, a client has no more use for the store, or none yet. */
const NEEDING_STORE: readonly (Milestone | undefined)[] = ["acquired", "read", "writing"];

/** The ways to cut the network that differ in kind, each at the moments at which it differs from the others. */
function partitions(field: Field): Fault[] {
  const { request, cast, clients, messages, longMs } = field;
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
  const messagesOf = (...ends: string[]): Opening[] =>
    messages.filter(({ parties }) => ends.every((end) => parties.includes(end)));
  if (request.aim?.cutsMinority)
    return clients.flatMap((client) => cut([client], minority, messagesOf(client).slice(0, 1)));

  const serviceOf = new Map(cast.clients.map(({ id, service }) => [id, service]));
  const fromLockServers = clients.flatMap((client) => {
    const moments = openingsFor(field, client);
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
      : cut([master], others, [...openingsFor(field, master), ...aheadOfFailover(field)], longMs);
  const fromStore = clients.flatMap((client) => {
    const inside = openingsFor(field, client).filter(({ milestone }) => NEEDING_STORE.includes(milestone));
    return [
      ...(lockServers.length > 0 ? cut([client], [...lockServers, STORE], inside, longMs) : []),
      // Alone, it does what losing that one message does.
      ...(request.kinds.includes("drop") ? [] : cut([client], [STORE], messagesOf(client, STORE), longMs)),
    ];
  });
  return [...fromLockServers, ...fromReplicas, ...fromStore];
}

const PLACERS: Record<FaultKind, (field: Field) => Fault[]> = {
  pause: (field) =>
    onProcesses(field, aimedAt(field), (target, { trigger }) => [
      { type: "pause", target, durationMs: field.longMs, ...trigger },
    ]),
  stall: (field) =>
    onProcesses(field, field.clients, (target, { trigger }) => [
      { type: "stall", target, durationMs: field.longMs, ...trigger },
    ]),
  crash: (field) =>
    onProcesses(field, aimedAt(field), (target, { trigger }) => {
      const restarts = field.clients.includes(target) ? false : field.request.aim?.restarts;
      return [
        ...(restarts ? [] : [{ type: "crash", target, ...trigger } as const]),
        ...(restarts === false
          ? []
          : [{ type: "crash", target, ...trigger, restartMs: field.longMs } as const]),
      ];
    }),
  throw: (field) =>
    onProcesses(field, field.clients, (target, { trigger, milestone }) =>
      milestone === undefined || milestone === "granted" || milestone === "deleting"
        ? []
        : [{ type: "throw", target, ...trigger }],
    ),
  delay: (field) =>
    linksOf(field).map(({ from, to, trigger }) => ({
      type: "delay",
      from,
      to,
      byMs: field.longMs,
      ...trigger,
    })),
  drop: (field) => linksOf(field).map(({ from, to, trigger }) => ({ type: "drop", from, to, ...trigger })),
  partition: partitions,
  evict: (field) =>
    onProcesses(
      field,
      field.cast.lockServer === "redis" ? field.servers : [],
      (target, { trigger, locks }) => (locks.get(target) ? [{ type: "evict", target, ...trigger }] : []),
    ),
  "clock-jump": (field) =>
    onProcesses(field, field.servers, (target, { trigger, locks, atMs }) => {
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
  const field: Field = {
    ...openingsOf(run, new Set(clients), after, decidedAtMs(run, request)),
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
    .flatMap((kind) => PLACERS[kind](field))
    .sort((a, b) => hitsClient(b) - hitsClient(a));
  return last === undefined ? faults : faults.filter((fault) => !swapsWith(last, fault));
}

const triggerKey = ({ atMs, when }: Fault): string => `${atMs} ${when?.client} ${when?.reaches}`;
const subjectKey = (fault: Fault): string => `${fault.type} ${namesIn(fault).join(" ")}`;

/** Of two faults with one trigger, only one order is tried. */
const swapsWith = (last: Fault, next: Fault): boolean =>
  triggerKey(last) === triggerKey(next) && subjectKey(next) <= subjectKey(last);
