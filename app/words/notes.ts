import { idleFaults, mishapsOf } from "../../sim/checks/mishaps";
import type { Fault } from "../../sim/faults";
import type { RunView } from "../../sim/playback/playback";
import { t } from ".";
import { describeUnfired } from "./faults";
import type { Clients, Phrase } from "./phrase";
import { lockNotes } from "./presets";
import { describeFailure } from "./scripts";
import { describeDoubt, describeMishap, describeUnjudged, violationName } from "./verdict";

const MOST_UNFIRED = 3;

/** What the headline has no room for, and the buyers' results do not show. */
export function notesOnVerdict(verdict: RunView["verdict"]): Phrase[] {
  const { violations, doubt, failedScripts, unjudged } = verdict;
  const losses = mishapsOf(verdict)
    .slice(violations.length === 0 && doubt === null ? 1 : 0)
    .filter(({ kind }) => kind === "no-effect" || kind === "vanished" || kind === "untold");
  return [
    ...(doubt && violations.length > 0 ? [[describeDoubt(doubt)]] : []),
    ...(unjudged.length > 0 ? [describeUnjudged(unjudged.map(violationName))] : []),
    ...failedScripts.map(describeFailure),
    ...losses.map((mishap) => [t("verdict.aside", { mishap: describeMishap(mishap) })]),
  ];
}

export function describeIdleFaults(
  indexes: readonly number[],
  { faults }: RunView["scenario"],
  clients: Clients,
): Phrase[] {
  const notes = indexes
    .slice(0, MOST_UNFIRED)
    .map((index) => describeUnfired(faults[index] as Fault, clients));
  const count = indexes.length - notes.length;
  return count > 0 ? [...notes, [t("page.moreUnfired", { count })]] : notes;
}

/** Whatever limits a run's verdict, and so can make its lock look better than it is. */
export function notesOn({
  scenario,
  verdict,
  ignored,
}: Pick<RunView, "scenario" | "verdict" | "ignored">): Phrase[] {
  const notes = describeIdleFaults(idleFaults(verdict), scenario, verdict.clients);
  return [...notesOnVerdict(verdict), ...lockNotes(scenario, ignored).map((note) => [note]), ...notes];
}
