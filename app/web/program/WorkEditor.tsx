import type { ReactNode } from "react";
import { useStore } from "zustand";
import { isSameProgram } from "../../../sim/sandbox/loaded";
import type { Program } from "../../../sim/scenario/schema";
import type { LabStore, Shown } from "../lab/store";
import type { Code } from "./drafts";
import ProgramEditor, { type EditorProps } from "./ProgramEditor";
import { programTroubleOf } from "./trouble";

interface Props extends Pick<EditorProps, "marks" | "heading" | "tools"> {
  readonly work: LabStore;
  /** It is the code of the run that was forked from, which has a copy of its own. */
  readonly isOfFork?: boolean;
}

/** The editor of the program that the Lab or Compare has on screen. To run an edit is a change like any other. */
export default function WorkEditor({ work, isOfFork, ...editor }: Props): ReactNode {
  const { setup, lineage } = useStore(work, (state) => state.shown as Shown);
  const trouble = programTroubleOf(useStore(work, (state) => state.trouble));
  const isBusy = useStore(work, (state) => state.isBusy);
  const { scenario } = isOfFork && setup.rival?.kind === "fork" ? setup.rival : setup;

  function run(program: Code): void {
    const { setup, change } = work.getState();
    if (setup === null) return;
    const { scenario, rival } = setup;
    if (isOfFork && rival?.kind === "fork")
      void change({ rival: { ...rival, scenario: { ...rival.scenario, program } } });
    else void change({ scenario: { ...scenario, program } });
  }
  const owner = isOfFork ? `${lineage}/fork` : lineage;
  return (
    <ProgramEditor
      {...editor}
      key={owner}
      program={scenario.program as Program}
      owner={owner}
      onChange={run}
      trouble={trouble}
      isStopTold={isSameProgram(trouble?.program, scenario.program)}
      isBusy={isBusy}
    />
  );
}
