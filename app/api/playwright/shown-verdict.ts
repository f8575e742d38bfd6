import type { Verdict } from "../../../sim/checks/verdict";
import { CLIENT_RESULTS, VIOLATION_KINDS, type WorkloadType } from "../../../sim/names";
import { plain } from "../../words/phrase";
import { describeDoubt, describeUnjudged, resultName, violationName } from "../../words/verdict";
import { inWordsOf } from "../../words/workloads";
import type { LabPage } from "./lab-page";

/** The verdict, read back from the words and figures that the page shows. */
export async function shownVerdict(lab: LabPage, workload: WorkloadType = "sale"): Promise<Verdict> {
  await lab.showBuyers();
  const shown = await lab.page.evaluate(() => {
    const texts = (selector: string, root: ParentNode = document) =>
      [...root.querySelectorAll(selector)]
        .filter((element) => element.checkVisibility())
        .map((element) => element.textContent);
    return {
      counts: ["sold", "left", "oversold", "effects"].map(
        (count) => texts(`[data-testid=${count}]`)[0] ?? "missing",
      ),
      verdict: texts("[data-testid=verdict]").join(),
      violations: texts("[data-testid=violation]"),
      order: texts("[data-testid=order] b"),
      results: [...document.querySelectorAll("[data-testid=result]")].flatMap((row) =>
        texts("b", row).map((client) => ({ client, words: texts("dt", row)[0] })),
      ),
    };
  });
  const [sold, left, oversold, effects] = shown.counts.map((count) => Number(count.replaceAll(",", "")));
  const [before = "", after = ""] = plain(describeUnjudged(["\0"])).split("\0");
  const unjudged = shown.verdict.split(before)[1]?.split(after)[0] ?? "";
  const doubts = ["budget", "stuck", "lock-taken", "nobody-inside"] as const;
  return inWordsOf(workload, () => ({
    workload,
    effects,
    sold,
    left,
    oversold,
    order: shown.order,
    violations: VIOLATION_KINDS.filter((kind) => shown.violations.includes(violationName(kind))).map(
      (kind) => ({ kind }),
    ),
    clients: new Map(
      shown.results.map(({ client, words }) => [
        client,
        CLIENT_RESULTS.find((result) => resultName(result) === words),
      ]),
    ),
    doubt: doubts.find((doubt) => shown.verdict.includes(describeDoubt(doubt))) ?? null,
    unfired: [],
    missed: [],
    unjudged: VIOLATION_KINDS.filter((kind) => unjudged.includes(violationName(kind))),
    failedScripts: [],
  })) as unknown as Verdict;
}
