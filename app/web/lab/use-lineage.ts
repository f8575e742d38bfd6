import { useStore } from "zustand";
import type { LabStore } from "./store";

/** The owner of the drafts of the scenario that the controls show. */
export const useLineage = (lab: LabStore): string =>
  useStore(lab, (state) => state.history?.present.lineage ?? "");
