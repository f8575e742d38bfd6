import { type Preset, VIOLATION_KINDS, type ViolationKind, type WorkloadType } from "../names";
import { RECIPES } from "./recipes";
import type { Scenario, WorkTime } from "./schema";

type Guarded = { readonly workload: Pick<Scenario["workload"], "type" | "doneMark"> };

export const isSale = ({ workload }: Guarded): boolean => workload.type === "sale";

export const hasMark = ({ workload }: Guarded): boolean => workload.doneMark ?? workload.type === "payment";

/** The section that has the workload's settings. */
export const workSectionOf = (scenario: Guarded): "shop" | "workload" =>
  isSale(scenario) ? "shop" : "workload";

/** The work time of a client that has none of its own. */
export const workTimeOf = (scenario: Pick<Scenario, "workload" | "shop">): WorkTime =>
  scenario[workSectionOf(scenario)].workMs;

export function withWorkTime(scenario: Scenario, workMs: WorkTime): Scenario {
  const section = workSectionOf(scenario);
  return { ...scenario, [section]: { ...scenario[section], workMs } };
}

/** The violation that the lock is there to prevent. */
export const harmOf = (scenario: Guarded): "oversell" | "duplicate" =>
  isSale(scenario) ? "oversell" : "duplicate";

export type Count = "sold" | "left" | "oversold" | "effects";

/** What a run of this workload comes to, as a verdict and an `expect` name it. */
export const countsOf = (type: WorkloadType): readonly Count[] =>
  type === "sale" ? ["sold", "left", "oversold"] : ["effects"];

const ONLY_IN_A_SALE: readonly string[] = [...countsOf("sale"), "oversell", "bought", "sold-out"];
const NEVER_IN_A_SALE: readonly string[] = [...countsOf("job"), "duplicate", "acting", "acted", "skipped"];

/** False for a count, a violation, a result or a milestone that only another workload has. */
export const occursIn = (scenario: Guarded, name: string): boolean =>
  !(isSale(scenario) ? NEVER_IN_A_SALE : ONLY_IN_A_SALE).includes(name);

export const violationKindsIn = (scenario: Guarded): ViolationKind[] =>
  VIOLATION_KINDS.filter((kind) => occursIn(scenario, kind));

/** No script on the store can take in a call to the gateway. */
export const canGuard = (preset: Preset, scenario: Guarded): boolean =>
  isSale(scenario) || !RECIPES[preset].isAtomic;
