import { type ReactNode, useEffect, useMemo } from "react";
import { useStore } from "zustand";
import type { Program, Scenario } from "../../../sim/scenario/schema";
import { isSale } from "../../../sim/scenario/workload";
import { fileOf } from "../../../sim/scenario/write";
import { isFlawless } from "../../../sim/search/settings";
import { type SweepRequest, VARIABLES } from "../../../sim/search/sweep/request";
import {
  type SweepSettings,
  sweepFlaws,
  sweepRequest,
  sweepSettingsFor,
} from "../../../sim/search/sweep/settings";
import type { Point } from "../../../sim/search/sweep/sweep";
import { sweepOn } from "../../pool/analyses";
import { csvOf } from "../../view/reports/csv";
import { sweepTable } from "../../view/reports/sweep";
import { t } from "../../words";
import { describeSample, salesDone, sweepHeading, sweepNotes, sweepWarnings } from "../../words/sweep";
import { Design } from "../analysis/Design";
import { createJobs } from "../analysis/jobs";
import { JobStatus, PageHeading, StaleNotice, StartButton, startIfSound, Warnings } from "../analysis/parts";
import { designIn, fieldsIn, settingsIn, useDesign, useRunner, useSettings } from "../analysis/view";
import { YourCode } from "../analysis/YourCode";
import { useOpenedCode } from "../program/files";
import { withCodeFor } from "../program/your-code";
import { download } from "../share/download";
import type { PageProps } from "../shell/page-props";
import { Button } from "../ui/Button";
import { FieldOwner } from "../ui/field/typing";
import { Assumptions } from "./Assumptions";
import { Chart } from "./Chart";
import { Figures } from "./Figures";
import { SweepForm } from "./SweepForm";
import "./sweep.css";

/** The design's fields that the sweep's own numbers replace. */
const REPLACED = ["lock.preset", "shop.stock", "shop.workMs", "redis.replicationMs"];

const sweeps = createJobs(sweepOn);

/** A failing sale is cut down first: among a crowd and its other faults, the cause is hard to see. */
const shrinks = createJobs<{ request: SweepRequest; point: Point }, never, Scenario>(
  async (pool, { request, point }) => {
    const scenario = await pool.run("shrinkSale", {
      request,
      setting: point,
      sale: point.firstFailure as number,
    });
    return { ...scenario, title: t("sweep.runTitle") };
  },
);

/** Goes to the Lab when a failing run is ready, unless the user has left the page by then. */
function useOpenWhenShrunk(openInLab: PageProps["openInLab"]): void {
  useEffect(() => {
    const unsubscribe = shrinks.subscribe(({ job }) => job?.state === "done" && openInLab(job.result));
    return () => {
      unsubscribe();
      shrinks.getState().cancel();
      shrinks.setState({ job: null });
    };
  }, [openInLab]);
}

function requestIn(view: unknown): SweepRequest | null {
  const design = designIn(view).value;
  const settings = settingsOf(view, design);
  return isSale(design) && isFlawless(sweepFlaws(settings, design)) ? sweepRequest(design, settings) : null;
}

function settingsOf(view: unknown, design: Scenario): SweepSettings {
  return settingsIn(view, sweepSettingsFor(design, fieldsIn(view).vary)).value;
}

/** The design holds the code, for as long as that is among the locks. */
function withCodeInStep(view: unknown): unknown {
  const { value: design } = designIn(view);
  const fitted = withCodeFor([design.lock.preset, ...settingsOf(view, design).locks], design);
  return fitted.program === design.program ? view : { ...fieldsIn(view), design: fileOf(fitted) };
}

export default function SweepPage(props: PageProps): ReactNode {
  const page = { ...props, onView: (view: unknown) => props.onView(withCodeInStep(view)) };
  const design = useDesign(page);
  const { vary } = fieldsIn(page.view);
  const defaults = useMemo(() => sweepSettingsFor(design.value, vary), [design.value, vary]);
  const settings = useSettings(page, defaults);
  const runner = useRunner(page, sweeps, requestIn);
  const { job } = runner;
  const shrinking = useStore(shrinks);
  useOpenWhenShrunk(page.openInLab);
  const flaws = sweepFlaws(settings.value, design.value);
  const points = job?.progress ?? [];
  const count = job ? salesDone(job.asked, points) : { done: 0, total: 0 };
  const open = (point: Point): void => void (job && shrinking.start({ request: job.asked, point }));
  const { locks } = settings.value;
  const setCode = (program: Program): void =>
    page.onView({
      ...fieldsIn(page.view),
      locks: [...new Set([...locks, "program"])],
      design: fileOf({ ...design.value, program }),
    });
  useOpenedCode(setCode);

  return (
    <main className="analysis" aria-busy={false}>
      <PageHeading
        title={t("sweep.title")}
        intro={t("sweep.intro")}
        anchor="the-sweep"
        isLinkDamaged={design.isDamaged || settings.isDamaged || runner.isDamaged}
      />
      <div className="two-panes">
        <div className="settings-pane stack">
          <FieldOwner value="sweep">
            <SweepForm settings={settings.value} flaws={flaws} onChange={settings.change}>
              {locks.includes("program") && (
                <YourCode
                  program={design.value.program ?? {}}
                  onChange={setCode}
                  onSubmit={() => startIfSound(runner.run)}
                  failure={
                    job?.state === "failed"
                      ? { thrown: job.thrown, program: job.asked.scenario.program }
                      : undefined
                  }
                />
              )}
            </SweepForm>
            <Design
              lab={page.lab}
              scenario={design.value}
              onChange={design.change}
              parts={["lock", "shop", "redis", "network"]}
              without={[...REPLACED, `${VARIABLES[defaults.vary]}.${defaults.vary}`]}
              presets={flaws.locks ? undefined : settings.value.locks}
            >
              <p className="aside">{t("sweep.design")}</p>
              {!isSale(design.value) && (
                <p role="alert" className="inked tone-bad">
                  {t("sweep.salesOnly")}
                </p>
              )}
            </Design>
            <StartButton label={t("sweep.start")} onStart={runner.run} />
          </FieldOwner>
        </div>
        <section className="findings-pane stack" aria-label={t("sweep.result")} tabIndex={-1}>
          {job === null && <p className="card idle">{t("sweep.idle")}</p>}
          <JobStatus
            job={job}
            {...count}
            progress={t("sweep.progress", count)}
            ending={t(job?.state === "done" ? "sweep.progress" : "sweep.cancelled", count)}
            onCancel={runner.cancel}
          />
          {job && points.length > 0 && (
            <>
              <StaleNotice isChanged={runner.isStale} />
              <div className="card group">
                <div className="result-heading">
                  <h2>{sweepHeading(job.asked)}</h2>
                  {job.state !== "running" && (
                    <Button onClick={() => download("sweep.csv", csvOf(sweepTable(job.asked, points)))}>
                      {t("setting.csv")}
                    </Button>
                  )}
                </div>
                {job.state === "done" && <p className="aside">{describeSample(job.asked)}</p>}
                <Warnings of={sweepWarnings(job.asked, points)} />
                <Chart locks={job.asked.locks} points={points} onOpen={open} />
                <Warnings of={sweepNotes(job.asked)} />
                <p className="aside">{t("sweep.meaning")}</p>
              </div>
              <Figures points={points} onOpen={open} />
              <Assumptions request={job.asked} />
            </>
          )}
          {(shrinking.job?.state === "running" || shrinking.job?.state === "failed") && (
            <div className="card group sweep-opening">
              <JobStatus job={shrinking.job} progress={t("sweep.opening")} onCancel={shrinking.cancel} />
            </div>
          )}
        </section>
      </div>
    </main>
  );
}
