import type { Violation } from "../checks/verdict";
import type { JudgedTrace } from "./judged-trace";
import { type Cause, explain } from "./why/explain";

/** The first violation of a kind, why it happened, and how many of that kind there are. */
export interface Finding {
  readonly violation: Violation;
  readonly count: number;
  readonly causes: readonly Cause[];
}

export function firstOfEachKind(violations: readonly Violation[]): Violation[] {
  const firsts = new Map<Violation["kind"], Violation>();
  for (const violation of violations) {
    if (!firsts.has(violation.kind)) firsts.set(violation.kind, violation);
  }
  return [...firsts.values()];
}

export function findingsOf(run: JudgedTrace): Finding[] {
  const { violations } = run.verdict;
  return firstOfEachKind(violations).map((violation) => ({
    violation,
    count: violations.filter(({ kind }) => kind === violation.kind).length,
    causes: explain(run, violation),
  }));
}

function clientsIn(cause: Cause): string[] {
  if (cause.kind === "fault") return cause.isClient && "target" in cause.fault ? [cause.fault.target] : [];
  return [...("client" in cause ? [cause.client] : []), ...("writer" in cause ? [cause.writer] : [])];
}

/** The clients that a finding names. Of a crowd that shared one lock, the first stands for all. */
export const blamedIn = ({ violation, causes }: Finding): string[] => [
  ...violation.clients.slice(0, 2),
  ...causes.flatMap(clientsIn),
];
