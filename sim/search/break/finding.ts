import type { ViolationKind } from "../../names";
import type { Outline } from "../../run";
import { policyOf } from "../../scenario/policy";
import { hasOption } from "../../scenario/presets";
import { masterCountOf } from "../../scenario/recipes";
import type { Scenario } from "../../scenario/schema";
import type { SearchRequest } from "./request";

/** False for what one buyer can bring about alone. */
export const NEEDS_RIVAL: Readonly<Record<ViolationKind, boolean>> = {
  oversell: true,
  duplicate: true,
  overlap: true,
  "wrong-release": true,
  "lost-lock": false,
  deadlock: false,
};

export interface Counterexample {
  /** The place of its violation among the goals; 0 is the worst. */
  readonly rank: number;
  readonly scenario: Scenario;
}

export function rankOf({ verdict }: Outline, goals: SearchRequest["goals"]): number | undefined {
  // A deadlock is judged at the end, and a run that was cut short has not had its end.
  const counts = (kind: string): boolean => kind !== "deadlock" || verdict.doubt !== "budget";
  const rank = goals.findIndex(
    (goal) => counts(goal) && verdict.violations.some(({ kind }) => kind === goal),
  );
  return rank < 0 ? undefined : rank;
}

/** A file may spell out what its lock does anyway, as every one of version 1 does. A finding is shorter without. */
export function withoutNeedlessOptions(scenario: Scenario): Scenario {
  const { nodes, waitReplicas, retryOnError, waiterGraceMs, ...bare } = scenario.lock;
  const unstated: Record<string, unknown> = {
    nodes: hasOption(bare.preset, "lock.nodes") ? masterCountOf(bare) : nodes,
    ...policyOf(bare),
  };
  const needed = Object.entries({ nodes, waitReplicas, retryOnError, waiterGraceMs }).filter(
    ([field, value]) => value !== undefined && value !== unstated[field],
  );
  return { ...scenario, lock: { ...bare, ...Object.fromEntries(needed) } };
}

export const better = (a: Counterexample | null, b: Counterexample | null): Counterexample | null =>
  b !== null && (a === null || b.rank < a.rank) ? b : a;
