import type { ReactNode } from "react";
import { useStore } from "zustand";
import { isSameProgram } from "../../../sim/sandbox/loaded";
import { t } from "../../words";
import { codeDrafts } from "../program/drafts";
import { programTroubleOf } from "../program/trouble";
import { programOf } from "./setup";
import type { LabStore, Shown } from "./store";

/** Says so, while the runs on screen are not those of the code in the editor. */
export function StaleRun({ lab }: { readonly lab: LabStore }): ReactNode {
  const { setup, lineage } = useStore(lab, (state) => state.shown as Shown);
  const own = codeDrafts.use(lineage);
  const forked = codeDrafts.use(`${lineage}/fork`);
  const stopped = programTroubleOf(useStore(lab, (state) => state.trouble));
  const { scenario, rival } = setup;
  const isStale =
    (own && programOf(setup) && !isSameProgram(own, scenario.program)) ||
    (forked && rival?.kind === "fork" && !isSameProgram(forked, rival.scenario.program));
  if (!isStale) return null;
  return [own, forked].some((draft) => draft && isSameProgram(draft, stopped?.program)) ? (
    <p className="stale-run stopped pill tone-bad">{t("page.stoppedCode")}</p>
  ) : (
    <p className="stale-run pill tone-unsure">{t("page.staleCode")}</p>
  );
}
