import { lazy, type ReactNode } from "react";
import { useStore } from "zustand";
import { t } from "../../words";
import { withWords } from "../../words/i18n";
import { speakOf } from "../../words/workloads";
import { SimulatedOrReal } from "../real/Switch";
import { Boundary, OnDemand } from "../ui/Boundary";
import { Featured } from "../ui/featured";
import { useVerdictHidden } from "./hidden-verdict";
import "./lab.css";
import { Notices } from "./Notices";
import { SetupBar } from "./SetupBar";
import type { LabStore } from "./store";
import { Workbench } from "./Workbench";

const Incident = lazy(() => withWords(import("./Incident")));

export default function LabPage({ lab }: { readonly lab: LabStore }): ReactNode {
  const shown = useStore(lab, (state) => state.shown);
  speakOf(shown?.setup.scenario);
  const isBusy = useStore(lab, (state) => state.isBusy);
  const isHidden = useVerdictHidden(lab);
  return (
    <main className="lab" aria-busy={isBusy}>
      <Notices lab={lab} mendsScripts />
      {shown === null ? (
        isBusy && <p role="status">{t("page.loading")}</p>
      ) : (
        <Featured value={shown.playback.featured}>
          <SetupBar lab={lab} setup={shown.setup} original={shown.original} playback={shown.playback} />
          {!isHidden &&
            [shown.setup.scenario, shown.original].some(
              ({ story, source, fix }) => story || source || fix,
            ) && (
              <OnDemand>
                <Incident setup={shown.setup} original={shown.original} onChange={lab.getState().change} />
              </OnDemand>
            )}
          <Boundary subject={shown}>
            <SimulatedOrReal lab={lab}>
              <Workbench lab={lab} playback={shown.playback} />
            </SimulatedOrReal>
          </Boundary>
        </Featured>
      )}
    </main>
  );
}
