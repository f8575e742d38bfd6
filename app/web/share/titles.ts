import type { RunView } from "../../../sim/playback/playback";
import type { Scenario } from "../../../sim/scenario/schema";
import { runName } from "../../words/presets";
import { editedTitle } from "../../words/share";
import { titleOf } from "../lab/library";
import { isEdited } from "../lab/setup";
import type { Shown } from "../lab/store";
import { fileStem } from "./download";

type Subject = Pick<Shown, "setup" | "original">;

/** A file has no room for the tag that stands beside a title on screen, so it goes into the title. */
export const exportedTitle = ({ setup, original }: Subject): string =>
  isEdited(setup, original) ? editedTitle(titleOf(setup)) : titleOf(setup);

/** A scenario to be saved. A title that was written for the edited run is left as it is. */
export const retitled = (scenario: Scenario, subject: Subject): Scenario =>
  scenario.title !== undefined &&
  scenario.title === subject.original.title &&
  isEdited(subject.setup, subject.original)
    ? { ...scenario, title: exportedTitle(subject) }
    : scenario;

/** What sets one run's files apart from those of the runs beside it: its lock or else its place and name. */
export function runStem(run: RunView, runs: readonly RunView[]): string {
  const { preset } = run.scenario.lock;
  const isShared = runs.some((other) => other !== run && other.scenario.lock.preset === preset);
  return isShared ? `${runs.indexOf(run) + 1}-${fileStem(runName(run))}` : preset;
}
