import type { ViolationKind } from "../../sim/names";
import type { Difference, ProgramAgreement } from "../../sim/real/program-agreement";
import { t } from ".";
import { list, type Phrase } from "./phrase";
import "./real";
import { resultName, violationName } from "./verdict";

const kindsOf = (kinds: readonly ViolationKind[]): Phrase =>
  list(kinds.map((kind) => violationName(kind).toLowerCase()));

function subjectOf(difference: Difference): string {
  switch (difference.field) {
    case "violations":
      return violationName(difference.kind);
    case "clients":
      return difference.client;
    case "crowd":
      return t("real.program.what.crowd", { result: resultName(difference.result) });
    case "faults":
      return t("real.program.what.faults", { fault: String(difference.fault) });
    default:
      return t(`real.program.what.${difference.field}`);
  }
}

function spell(value: Difference["real"]): string {
  if (typeof value === "boolean") return t(value ? "real.program.yes" : "real.program.no");
  return typeof value === "number" ? String(value) : resultName(value);
}

/** Whether the runs agree, and then each difference. */
export function describeAgreement(
  { differences }: ProgramAgreement,
  node: string,
  software: string,
): string[] {
  if (differences.length === 0) return [t("real.program.agree", { node, software })];
  return [
    t("real.program.differ", { node, software }),
    ...differences.map((difference) =>
      t("real.program.difference", {
        what: subjectOf(difference),
        real: spell(difference.real),
        simulated: spell(difference.simulated),
      }),
    ),
    t("real.program.chance"),
  ];
}

export const describeNotCompared = ({ notCompared }: ProgramAgreement): string[] =>
  notCompared.length === 0 ? [] : [t("real.program.notCompared", { kinds: kindsOf(notCompared) })];

export const describeScope = (agreement: ProgramAgreement): string[] => [
  t("real.program.compared", { kinds: kindsOf(agreement.compared) }),
  ...describeNotCompared(agreement),
];
