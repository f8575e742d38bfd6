import { withPreset } from "../../../sim/scenario/presets";
import { ROW_COUNT } from "../../../sim/scenario/rows";
import type { Program } from "../../../sim/scenario/schema";
import { noteLineage } from "../lab/lineage";
import { type Edit, programOf, type Setup } from "../lab/setup";
import type { LabStore, Version } from "../lab/store";
import { type Code, codeDrafts } from "./drafts";
import { keepCode } from "./earlier-code";
import { programTroubleOf } from "./trouble";
import { noteSeen } from "./your-code";

/** Puts a program in place of the setup's. A setup that runs none gets it as its lock, or as another row. */
function editFor(setup: Setup, program: Program): Edit {
  const { rows } = setup;
  const scenario = { ...setup.scenario, program };
  if (programOf({ ...setup, scenario }) === program) return { scenario };
  if (rows === undefined) return { scenario: withPreset(scenario, "program") };
  return { scenario, rows: [...rows.slice(0, ROW_COUNT.most - 1), { lock: { preset: "program" } }] };
}

/** Runs what could not be run, with other code. */
export function retryWith(
  work: LabStore,
  { setup, lineage, original }: Version,
  program: Program,
): Promise<void> {
  const { shown, change, show, isVerdictHidden } = work.getState();
  const next = { ...setup, ...editFor(setup, program) };
  if (original === shown?.original) return change(next);
  noteLineage(next, lineage);
  return show(next, isVerdictHidden);
}

/** Runs a module as "Your code", in the scenario that the Lab or Compare has or has just failed to open. */
export async function openAsYourCode(work: LabStore, source: string, name?: string): Promise<void> {
  const code: Code = { ...(name && { name }), source };
  const { history, trouble, change } = work.getState();
  const attempt = programTroubleOf(trouble)?.attempt;
  const version = attempt ?? history?.present;
  keepCode(code);
  noteSeen(code);
  if (version === undefined) return;
  // The editor then shows it even if it cannot run.
  codeDrafts.set(version.lineage, code);
  return attempt ? retryWith(work, attempt, code) : change(editFor(version.setup, code));
}
