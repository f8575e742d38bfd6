import type { ViolationKind } from "../../../sim/names";
import type { RunView } from "../../../sim/playback/playback";

/** So that the verdict explains the violation that was asked for, though the run may have a worse one. */
export function narrowedTo(kind: ViolationKind, run: RunView): RunView {
  const findings = run.findings.filter(({ violation }) => violation.kind === kind);
  const violations = findings.map(({ violation }) => violation);
  const oversold = kind === "oversell" ? run.verdict.oversold : 0;
  return { ...run, findings, verdict: { ...run.verdict, violations, oversold } };
}
