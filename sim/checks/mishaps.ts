import type { ClientResult } from "../names";
import type { Verdict } from "./verdict";

/** Something that went wrong in a run, though it breaks no rule of locking. */
export type Mishap =
  | { readonly kind: "script-failed"; readonly script: string }
  | { readonly kind: "vanished" | "untold" | "failed" | "missed-fault" | "unjudged"; readonly count: number }
  /** The gateway never acted. */
  | { readonly kind: "no-effect"; readonly count: number }
  /** Buyers who got nothing, though stock is left. */
  | { readonly kind: "turned-away" | "told-sold-out" | "crashed"; readonly count: number };

export const buyersWith = ({ clients }: Pick<Verdict, "clients">, ...results: ClientResult[]): string[] =>
  [...clients].flatMap(([id, result]) => (results.includes(result) ? id : []));

/** Indexes of the faults that struck nothing, for want of a target or of a moment. */
export const idleFaults = ({ unfired, missed }: Pick<Verdict, "unfired" | "missed">): number[] =>
  [...new Set([...unfired, ...missed])].sort((a, b) => a - b);

/** The worst first. */
export function mishapsOf(verdict: Verdict): Mishap[] {
  const { left, vanished, untold, missed, failedScripts } = verdict;
  const emptyHanded = (...results: ClientResult[]): number =>
    left > 0 ? buyersWith(verdict, ...results).length : 0;
  const counted = [
    { kind: "no-effect", count: Number(verdict.workload !== "sale" && verdict.effects === 0) },
    { kind: "vanished", count: vanished },
    { kind: "untold", count: untold.length },
    { kind: "failed", count: buyersWith(verdict, "error").length },
    // Those that follow are told as "no violation, but", which a run that is partly judged cannot claim.
    { kind: "unjudged", count: verdict.unjudged.length },
    { kind: "turned-away", count: emptyHanded("busy", "fenced") },
    { kind: "told-sold-out", count: emptyHanded("sold-out") },
    { kind: "crashed", count: emptyHanded("crashed") },
    { kind: "missed-fault", count: missed.length },
  ] as const;
  return [
    ...failedScripts.map(({ script }) => ({ kind: "script-failed", script }) as const),
    ...counted.filter(({ count }) => count > 0),
  ];
}

/** Only such a run may be shown in green. */
export const wentWell = (verdict: Verdict): boolean =>
  verdict.violations.length === 0 && verdict.doubt === null && mishapsOf(verdict).length === 0;
