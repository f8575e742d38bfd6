import { unmet } from "../../../sim/checks/expectation";
import type { WorkloadType } from "../../../sim/names";
import type { Expectation, Scenario } from "../../../sim/scenario/schema";
import { plain } from "../../words/phrase";
import { describeMismatch } from "../../words/verdict";
import { check } from "..";
import type { LabPage } from "./lab-page";
import { shownVerdict } from "./shown-verdict";

const EMPTY = 'its "expect" is empty.';

const isEmpty = (expectation: Expectation): boolean => Object.keys(expectation).length === 0;

/** The page only has notes on idle faults and failed scripts, so those are left to `check`. */
async function unmetOnScreen(
  lab: LabPage,
  expectation: Expectation,
  workload: WorkloadType,
): Promise<string[]> {
  const mismatches = unmet(
    { ...expectation, unfired: undefined, failedScripts: undefined },
    await shownVerdict(lab, workload),
  );
  return mismatches.map((mismatch) => plain(describeMismatch(mismatch)));
}

/** Shows the scenario's fix beside it, goes over to that run to read its verdict, and comes back. */
async function failuresOfFix(
  lab: LabPage,
  expectation: Expectation,
  workload: WorkloadType,
): Promise<string[]> {
  if (isEmpty(expectation)) return [EMPTY];
  for (const name of ["Show the fix", "Apply it"]) {
    await lab.press(name);
    const alerts = await lab.alerts();
    if (alerts.length > 0) return alerts;
  }
  const failures = await unmetOnScreen(lab, expectation, workload);
  await lab.press("Undo");
  await lab.press("Undo");
  return failures;
}

const under = (name: string, failures: readonly string[]): string[] =>
  failures.map((failure) => `${name}: ${failure}`);

/** Runs the scenario that the Lab has open, with its fix and under each lock of its `expect`. */
export async function failuresIn(lab: LabPage, scenario: Scenario): Promise<string[]> {
  const expectations = Object.entries(scenario.expect ?? {});
  if (expectations.length === 0 && !scenario.fix)
    return ['The scenario has no "expect", so there is nothing to check.'];
  // A scenario that the page refused would leave another on the screen.
  const refusals = await lab.alerts();
  if (refusals.length > 0) return refusals;

  const workload = scenario.workload.type;
  const failures = scenario.fix ? under("fix", await failuresOfFix(lab, scenario.fix.expect, workload)) : [];
  for (const [lock, expectation] of expectations) {
    if (isEmpty(expectation)) failures.push(...under(lock, [EMPTY]));
    await lab.choose("Lock", lock);
    const alerts = await lab.alerts();
    if (alerts.length > 0) return [...failures, ...under(lock, alerts)];

    const sentences = await lab.stepToEnd();
    if (sentences.some((sentence) => sentence.trim() === ""))
      failures.push(...under(lock, ["a step has no sentence."]));
    failures.push(...under(lock, await unmetOnScreen(lab, expectation, workload)));
  }
  const offScreen = check(scenario).flatMap(({ lock, fix, unmet }) => under(fix ? "fix" : lock, unmet));
  return [...new Set([...failures, ...offScreen])];
}
