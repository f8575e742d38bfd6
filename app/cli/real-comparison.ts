import { type Agreement, agreementOf } from "../../sim/real/agreement";
import { type ProgramAgreement, programAgreementOf } from "../../sim/real/program-agreement";
import { nameOf } from "../../sim/real/protocol";
import type { RealRun } from "../../sim/real/run";
import type { Run } from "../../sim/run";
import { isProgram } from "../../sim/scenario/recipes";
import { t } from "../words";
import { plain } from "../words/phrase";
import { describeDrift, describeReplies, describeVerdicts } from "../words/real";
import { describeAgreement, describeScope } from "../words/real-program";
import { duration } from "../words/time";
import { type Line, styled } from "./terminal";

export interface Tried extends RealRun {
  /** Above 1 if the computer was too slow for the earlier ones. */
  readonly tries: number;
}

interface CommonJson extends Pick<Tried, "address" | "driftMs" | "tries"> {
  readonly server: string;
  readonly verdictsAgree: boolean;
}

/** The comparison as `--json` shows it. */
export type ComparisonJson =
  | (CommonJson & Agreement & { readonly repliesAgree: boolean })
  | (CommonJson & ProgramAgreement & { readonly node: string });

/** A real run beside its simulation. */
export interface Comparison {
  readonly run: Run;
  readonly json: ComparisonJson;
  readonly lines: readonly Line[];
  /** Empty if the verdicts agree. */
  readonly disagreement: readonly string[];
}

const commonJson = ({ software, address, driftMs, tries }: Tried, verdictsAgree: boolean): CommonJson => ({
  server: nameOf(software),
  address,
  verdictsAgree,
  driftMs,
  tries,
});

function comparePreset(tried: Tried): Comparison {
  const { real, software, driftMs } = tried;
  const agreement = agreementOf(tried);
  const agrees = agreement.differingFields.length === 0;
  const verdicts = describeVerdicts(agreement, software);
  return {
    run: real,
    json: { ...commonJson(tried, agrees), repliesAgree: agreement.replyDifference === null, ...agreement },
    lines: [
      [styled(agrees ? "green" : "red", verdicts)],
      [plain(describeReplies(agreement))],
      ...(driftMs > 0 ? [[describeDrift(driftMs)]] : []),
    ],
    disagreement: agrees ? [] : [verdicts],
  };
}

function compareProgram(tried: Tried): Comparison {
  const { real, software, driftMs } = tried;
  const { node } = process.versions;
  const agreement = programAgreementOf(tried);
  const agrees = agreement.differences.length === 0;
  const [verdicts = "", ...details] = describeAgreement(agreement, node, nameOf(software));
  const timing = t("real.program.timing", {
    time: duration(real.trace.facts.at(-1)?.atMs ?? 0),
    late: duration(driftMs),
  });
  return {
    run: real,
    json: { ...commonJson(tried, agrees), node, ...agreement },
    lines: [
      [styled(agrees ? "green" : "red", verdicts)],
      ...[...details, ...describeScope(agreement), timing].map((text) => [text]),
    ],
    disagreement: agrees ? [] : [verdicts, ...details, timing],
  };
}

export const comparisonOf = (tried: Tried): Comparison =>
  isProgram(tried.real.scenario.lock) ? compareProgram(tried) : comparePreset(tried);
