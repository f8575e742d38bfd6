import type { ReactNode } from "react";
import { useStore } from "zustand";
import { isProgram } from "../../../sim/scenario/recipes";
import { marksAt } from "../code-panel/marks";
import type { LabStore } from "../lab/store";
import WorkEditor from "./WorkEditor";

/** The editor beside a comparison, with the clients of the first row that runs its code. */
export default function ComparedEditor({ work }: { readonly work: LabStore }): ReactNode {
  const run = useStore(work, ({ shown }) =>
    shown?.playback.runs.find(({ scenario }) => isProgram(scenario.lock)),
  );
  const cursor = useStore(work, (state) => state.cursor);
  return <WorkEditor work={work} marks={run && marksAt(run, cursor)} />;
}
