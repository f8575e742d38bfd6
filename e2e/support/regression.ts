import { check } from "lockstep";
import { plain } from "../../app/words/phrase";
import { describeProblem } from "../../app/words/problems";
import { describeDoubt, describeMismatch, resultName, violationName } from "../../app/words/verdict";
import { unmet } from "../../sim/checks/expectation";
import type { Verdict } from "../../sim/checks/verdict";
import { CLIENT_RESULTS, VIOLATION_KINDS } from "../../sim/names";
import { readScenario } from "../../sim/scenario/read";
import type { Expectation } from "../../sim/scenario/schema";
import type { Lab } from "./lab";

/** The verdict, read back from the words and figures that the page shows. */
async function shownVerdict(lab: Lab) {
  await lab.showBuyers();
  const shown = await lab.page.evaluate(() => {
    const texts = (selector: string, root: ParentNode = document) =>
      [...root.querySelectorAll(selector)]
        .filter((element) => element.checkVisibility())
        .map((element) => element.textContent);
    return {
      counts: ["sold", "left", "oversold"].map((count) => texts(`[data-testid=${count}]`)[0] ?? "missing"),
      verdict: texts("[data-testid=verdict]").join(),
      violations: texts("[data-testid=violation]"),
      order: texts("[data-testid=order] b"),
      results: [...document.querySelectorAll("[data-testid=result]")].flatMap((row) =>
        texts("b", row).map((client) => ({ client, words: texts("dt", row)[0] })),
      ),
    };
  });
  const [sold, left, oversold] = shown.counts.map((count) => Number(count.replaceAll(",", "")));
  const doubts = ["budget", "stuck", "lock-taken"] as const;
  return {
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
    failedScripts: [],
  } as unknown as Verdict;
}

/** The page only has notes on idle faults and failed scripts, so `failuresOf` leaves those to the API. */
const unmetOnPage = async (lab: Lab, expectation: Expectation) =>
  unmet({ ...expectation, unfired: undefined, failedScripts: undefined }, await shownVerdict(lab));

/** Shows the scenario's fix beside it, goes over to that run to read its verdict, and comes back. */
async function fixFailuresOf(lab: Lab, expectation: Expectation) {
  if (Object.keys(expectation).length === 0) return ['fix: its "expect" is empty.'];
  for (const name of ["Show the fix", "Apply it"]) {
    await lab.press(name);
    const alerts = await lab.page.getByRole("alert").allInnerTexts();
    if (alerts.length > 0) return alerts.map((alert) => `fix: ${alert}`);
  }
  const mismatches = await unmetOnPage(lab, expectation);
  await lab.press("Undo");
  await lab.press("Undo");
  return mismatches.map((mismatch) => `fix: ${plain(describeMismatch(mismatch))}`);
}

/** Runs a scenario with its fix and under each preset of its `expect`, and lists every way in which the page disagrees. */
export async function failuresOf(lab: Lab, text: string, open: () => Promise<void>) {
  const reading = readScenario(text);
  if (!reading.ok) return reading.problems.map(describeProblem);
  const expectations = Object.entries(reading.scenario.expect ?? {});
  const { fix } = reading.scenario;
  if (expectations.length === 0 && !fix)
    return ['The scenario has no "expect", so there is nothing to check.'];

  await open();
  const failures = fix ? await fixFailuresOf(lab, fix.expect) : [];
  for (const [preset, expectation] of expectations) {
    if (Object.keys(expectation).length === 0) failures.push(`${preset}: its "expect" is empty.`);
    await lab.choose("Lock", preset);
    const alerts = await lab.page.getByRole("alert").allInnerTexts();
    if (alerts.length > 0) return [...failures, ...alerts.map((alert) => `${preset}: ${alert}`)];

    const sentences = await lab.stepToEnd();
    if (sentences.some((sentence) => sentence.trim() === ""))
      failures.push(`${preset}: a step has no sentence.`);
    const mismatches = await unmetOnPage(lab, expectation);
    failures.push(...mismatches.map((mismatch) => `${preset}: ${plain(describeMismatch(mismatch))}`));
  }
  const byApi = check(reading.scenario).flatMap(({ lock, fix, unmet }) =>
    unmet.map((difference) => `${fix ? "fix" : lock}: ${difference}`),
  );
  return [...new Set([...failures, ...byApi])];
}
