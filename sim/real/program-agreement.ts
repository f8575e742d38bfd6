import { idleFaults } from "../checks/mishaps";
import type { Verdict } from "../checks/verdict";
import { CLIENT_RESULTS, type ClientResult, VIOLATION_KINDS, type ViolationKind } from "../names";
import type { Run } from "../run";
import { countsOf, violationKindsIn } from "../scenario/workload";

type Differs<About, Value> = About & { readonly simulated: Value; readonly real: Value };

export type Difference =
  /** Whether there was one. */
  | Differs<{ readonly field: "violations"; readonly kind: ViolationKind }, boolean>
  | Differs<{ readonly field: "sold" | "left" | "effects" }, number>
  | Differs<{ readonly field: "clients"; readonly client: string }, ClientResult>
  /** The members of a crowd are alike, so only how many ended in each way is a result. */
  | Differs<{ readonly field: "crowd"; readonly result: ClientResult }, number>
  /** Whether it struck. */
  | Differs<{ readonly field: "faults"; readonly fault: number }, boolean>;

/** A program's real run beside its simulation. Each draws its own tokens and waits, so replies are not compared. */
export interface ProgramAgreement {
  /** The violations that both runs could have shown. */
  readonly compared: readonly ViolationKind[];
  readonly notCompared: readonly ViolationKind[];
  /** Empty when the runs agree. */
  readonly differences: readonly Difference[];
}

export function programAgreementOf({ simulated, real }: Record<"simulated" | "real", Run>): ProgramAgreement {
  const { scenario, verdict } = real;
  const both = <About, Value>(about: About, read: (verdict: Verdict) => Value): Differs<About, Value> => ({
    ...about,
    simulated: read(simulated.verdict),
    real: read(verdict),
  });
  const unjudged = [...verdict.unjudged, ...simulated.verdict.unjudged];
  const compared = violationKindsIn(scenario).filter((kind) => !unjudged.includes(kind));
  const results: Difference[] = Array.isArray(scenario.clients)
    ? scenario.clients.map(({ id }) =>
        both({ field: "clients", client: id } as const, ({ clients }) => clients.get(id) as ClientResult),
      )
    : CLIENT_RESULTS.map((result) =>
        both(
          { field: "crowd", result } as const,
          ({ clients }) => [...clients.values()].filter((each) => each === result).length,
        ),
      );
  const all: Difference[] = [
    ...compared.map((kind) =>
      both({ field: "violations", kind } as const, ({ violations }) =>
        violations.some((found) => found.kind === kind),
      ),
    ),
    ...countsOf(verdict.workload)
      .filter((count) => count !== "oversold")
      .map((field) => both({ field }, (each) => each[field])),
    ...results,
    ...scenario.faults.map((_, fault) =>
      both({ field: "faults", fault } as const, (each) => !idleFaults(each).includes(fault)),
    ),
  ];
  return {
    compared,
    notCompared: VIOLATION_KINDS.filter((kind) => unjudged.includes(kind)),
    differences: all.filter((each) => each.simulated !== each.real),
  };
}
