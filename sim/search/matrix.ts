import type { FaultKind } from "../faults";
import type { Aim } from "../faults/placing";
import { FENCINGS, type Preset, WORST_FIRST } from "../names";
import { LIMITS } from "../scenario/limits";
import { hasOption, ignoredOptions } from "../scenario/presets";
import { locksBeside } from "../scenario/program";
import { masterCountOf } from "../scenario/recipes";
import { type LockOptions, type Program, type ScenarioFile, scenarioSchema } from "../scenario/schema";
import { SEARCH_DEFAULTS, type SearchRequest } from "./break/request";
import type { SearchResult } from "./break/search";
import { isLockPackage, LOCK_PACKAGES, type LockPackage, programOn, takesTtl } from "./lock-packages";
import { type Flaws, flawsOf, oneOf, whole, within } from "./settings";

export interface MatrixSettings {
  readonly ttlMs: number;
  readonly workMs: number;
  readonly fencing: LockOptions["fencing"];
  readonly maxFaults: number;
  /** Has a row of its own, above the presets'. */
  readonly program?: Program;
  /** The masters that the program is given. */
  readonly nodes?: number;
  /** Whether the shipped lock packages have rows too, below the presets'. */
  readonly packages?: boolean;
}

export type MatrixLock = Preset | LockPackage;

export const matrixLocks = ({ program, packages }: MatrixSettings): MatrixLock[] => [
  ...locksBeside(program),
  ...(packages ? LOCK_PACKAGES : []),
];

export const MATRIX_DEFAULTS: MatrixSettings = { ttlMs: 1000, workMs: 100, fencing: "off", maxFaults: 1 };

const MATRIX_RANGES = {
  ttlMs: whole(1, LIMITS.timeMs),
  workMs: whole(0, LIMITS.timeMs),
  maxFaults: whole(1, 3),
};

export const matrixFlaws = (settings: Omit<MatrixSettings, "program">): Flaws<MatrixSettings> =>
  flawsOf(
    { nodes: 1, ...settings },
    {
      nodes: within(whole(1, LIMITS.masters)),
      ttlMs: within(MATRIX_RANGES.ttlMs),
      workMs: within(MATRIX_RANGES.workMs),
      fencing: oneOf(FENCINGS),
      maxFaults: within(MATRIX_RANGES.maxFaults),
    },
  );

export interface Cell extends SearchResult {
  readonly lock: MatrixLock;
  readonly threat: ThreatName;
}

interface Threat {
  readonly kinds: readonly FaultKind[];
  readonly aim?: Aim;
  /** The code has no `finally`: with one, an exception threatens nothing. */
  readonly skipsRelease?: true;
  /** A replica, and a failover that is over before the work is: a slower one finds the holder gone. */
  readonly failsOver?: true;
  /**
   * A lock on several masters outvotes one fault by design, so stopping at one would hide how it is known to fail.
   * Its search may add one fault of this kind too, which alone does such a lock no harm.
   */
  readonly helpedBy?: { readonly kind: FaultKind; readonly aim?: Aim };
}

const BARE_MAJORITY = { kind: "partition", aim: { cutsMinority: true } } as const;

const THREAT_TABLE = {
  "no-fault": { kinds: [] },
  "client-crash": { kinds: ["crash"], aim: { processes: "clients" } },
  exception: { kinds: ["throw"], skipsRelease: true },
  "slow-work": { kinds: ["stall"], aim: { processes: "clients", duringWork: true } },
  "gc-pause": { kinds: ["pause"], aim: { processes: "clients" } },
  failover: { kinds: ["crash"], aim: { processes: "servers", restarts: false }, failsOver: true },
  "empty-restart": {
    kinds: ["crash"],
    aim: { processes: "servers", restarts: true },
    helpedBy: BARE_MAJORITY,
  },
  partition: { kinds: ["partition"], failsOver: true, helpedBy: { kind: "clock-jump" } },
  "late-or-lost-message": { kinds: ["delay", "drop"] },
  "clock-jump": { kinds: ["clock-jump"], helpedBy: BARE_MAJORITY },
} as const satisfies Record<string, Threat>;

export type ThreatName = keyof typeof THREAT_TABLE;
export const THREATS = Object.keys(THREAT_TABLE) as ThreatName[];
export const threatNamed = (name: ThreatName): Threat => THREAT_TABLE[name];

/** A finding about someone else's package must be one that real servers can show, and their clocks cannot jump. */
export const threatsTo = (lock: MatrixLock): ThreatName[] =>
  THREATS.filter((threat) => threat !== "clock-jump" || !isLockPackage(lock));

export const cellCountOf = (settings: MatrixSettings): number =>
  matrixLocks(settings).flatMap(threatsTo).length;

const SECOND_BUYER_MS = 60;

/** The search behind one cell: two buyers, one item, and whatever the threat needs. */
export function cellRequest(lock: MatrixLock, name: ThreatName, settings: MatrixSettings): SearchRequest {
  if (isLockPackage(lock))
    return cellRequest("program", name, { ...settings, program: programOn(lock, settings.ttlMs), nodes: 1 });
  const { kinds, aim, skipsRelease, failsOver, helpedBy } = threatNamed(name);
  const { ttlMs, workMs, fencing, maxFaults } = settings;
  const { program, nodes } = lock === "program" ? settings : {};
  // The second buyer comes while the first is at work, however short that is.
  const startMs = Math.min(SECOND_BUYER_MS, 10 + Math.floor(workMs / 2));
  const file: ScenarioFile = {
    version: 2,
    clients: [{ id: "A" }, { id: "B", startMs }],
    shop: { workMs },
    // A program has its own TTL, and its own `finally` or none.
    lock: program
      ? { preset: lock, fencing, nodes }
      : { preset: lock, ttlMs, fencing, finally: !skipsRelease },
    redis: failsOver && { replicas: 1, failoverMs: Math.floor((startMs - 10) / 2) },
  };
  const { maxSchedules } = SEARCH_DEFAULTS;
  const request = {
    scenario: { ...scenarioSchema.parse(file), ...(program && { program }) },
    goals: WORST_FIRST.filter((kind) => kind !== "duplicate"),
    kinds,
    aim,
    maxFaults,
    maxSchedules,
  };
  if (helpedBy === undefined || masterCountOf(request.scenario.lock) === 1) return request;
  return {
    ...request,
    kinds: [...kinds, helpedBy.kind],
    aim: { ...aim, ...helpedBy.aim },
    maxFaults: Math.max(2, maxFaults),
    mostOfKind: { ...Object.fromEntries(kinds.map((kind) => [kind, maxFaults])), [helpedBy.kind]: 1 },
  };
}

/** What a cell's finding takes. */
export interface Toll {
  readonly faults: number;
  /** The kind of a fault among them that is not the threat's own. */
  readonly helper?: FaultKind;
}

export function tollOf({ threat, found }: Pick<Cell, "threat" | "found">): Toll {
  const { kinds } = threatNamed(threat);
  const faults = found?.scenario.faults ?? [];
  return { faults: faults.length, helper: faults.find(({ type }) => !kinds.includes(type))?.type };
}

/** The settings that make no difference to a lock's row. */
export function ignoredSettings(lock: MatrixLock, settings: MatrixSettings): ("ttlMs" | "fencing")[] {
  const ignoresFencing = ignoredOptions(cellRequest(lock, "no-fault", settings).scenario).includes(
    "lock.fencing",
  );
  const hasTtl = isLockPackage(lock) ? takesTtl(lock) : hasOption(lock, "lock.ttlMs");
  return [...(hasTtl ? [] : ["ttlMs" as const]), ...(ignoresFencing ? ["fencing" as const] : [])];
}
