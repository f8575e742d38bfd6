import { judge } from "../../../sim/checks/judge";
import type { ObservedRun } from "../../../sim/playback/code-view";
import { Inspector } from "../../../sim/playback/inspector";
import type { RunView } from "../../../sim/playback/playback";
import type { Scenario } from "../../../sim/scenario/schema";
import { listedTrace } from "../../../sim/trace/listed";

/** What names a run to the worker. */
export interface Subject extends Pick<RunView, "scenario" | "recording"> {
  readonly featured: readonly string[];
}

const inspectors = new WeakMap<ObservedRun, { readonly key: string; readonly inspector: Inspector }>();

/** A simulated run's inspector lives as long as the worker keeps the run. A real run comes with its events. */
export async function inspectorOf(
  { scenario, recording, featured }: Subject,
  runOf: (scenario: Scenario) => Promise<ObservedRun>,
): Promise<Inspector> {
  if (recording !== undefined) {
    const trace = listedTrace(recording, recording.events);
    return new Inspector({ scenario, trace, verdict: judge(trace), ignored: [] }, featured);
  }
  const run = await runOf(scenario);
  const key = JSON.stringify(featured);
  let kept = inspectors.get(run);
  if (kept?.key !== key) {
    kept = { key, inspector: new Inspector(run, featured) };
    inspectors.set(run, kept);
  }
  return kept.inspector;
}
