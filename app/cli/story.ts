import { type ViolationKind, WORST_FIRST } from "../../sim/names";
import type { Run } from "../../sim/run";
import { remarkOn } from "../../sim/story/program/remarks";
import { explain } from "../../sim/story/why/explain";
import { t } from "../words";
import { describeCause } from "../words/causes";
import { plain } from "../words/phrase";
import "../words/program-run";
import { describeNarration } from "../words/steps";
import { duration } from "../words/time";
import { firstRows } from "./report";
import { type Line, section } from "./terminal";

/** What a program logged, threw and sent again, and then the causes of the first violation of one kind. */
export function storyLines(run: Run, kind: ViolationKind | undefined): Line[] {
  const { trace, verdict } = run;
  const remarks = trace.facts.flatMap((fact) => {
    const remark = remarkOn(fact, trace);
    return remark ? [{ remark, atMs: fact.atMs }] : [];
  });
  const violation = verdict.violations.find((found) => found.kind === kind);
  const causes = violation ? explain(run, violation) : [];
  return [
    ...section(
      t("programRun.report.remarks"),
      firstRows(remarks, ({ remark, atMs }) => [
        duration(atMs),
        plain(describeNarration(remark, verdict.clients)),
      ]),
    ),
    ...section(
      t("cli.run.because"),
      causes.map((cause, at) => [`${at + 1}.`, plain(describeCause(cause))]),
    ),
  ];
}

/** A program's report explains its worst violation unasked, since the causes name the lines to change. */
export function programStoryLines(run: Run): Line[] {
  if (run.scenario.lock.preset !== "program") return [];
  const worst = WORST_FIRST.find((kind) => run.verdict.violations.some((found) => found.kind === kind));
  return storyLines(run, worst);
}
