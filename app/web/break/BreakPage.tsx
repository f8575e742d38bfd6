import type { ReactNode } from "react";
import { LOCKS, WORKLOADS } from "../../../sim/names";
import type { Playback } from "../../../sim/playback/playback";
import type { Program, Scenario } from "../../../sim/scenario/schema";
import { canGuard, harmOf, occursIn, violationKindsIn } from "../../../sim/scenario/workload";
import type { SearchRequest } from "../../../sim/search/break/request";
import type { SearchProgress, SearchResult } from "../../../sim/search/break/search";
import {
  SEARCH_SETTINGS,
  type SearchSettings,
  searchFlaws,
  searchRequest,
} from "../../../sim/search/break/settings";
import { isFlawless } from "../../../sim/search/settings";
import { searchOn } from "../../pool/analyses";
import { t } from "../../words";
import { designNotes } from "../../words/design";
import { presetName } from "../../words/presets";
import { describeBounds, describeDesign, describeProgress, searchHeadline } from "../../words/search";
import { speakOf } from "../../words/workloads";
import { Design } from "../analysis/Design";
import { createJobs } from "../analysis/jobs";
import {
  JobStatus,
  PageHeading,
  Points,
  StaleNotice,
  StartButton,
  startIfSound,
  Warnings,
} from "../analysis/parts";
import { designIn, settingsIn, useDesign, useRunner, useSettings } from "../analysis/view";
import { YourCode } from "../analysis/YourCode";
import { useOpenedCode } from "../program/files";
import { withLock } from "../program/your-code";
import { withWorkload } from "../scenario-editor/workload";
import type { PageProps } from "../shell/page-props";
import { ChoiceField } from "../ui/field/ChoiceField";
import { FieldOwner } from "../ui/field/typing";
import { Attack } from "./Attack";
import { FindingView } from "./Finding";

interface Answer extends SearchResult {
  /** Of the scenario that was found. */
  readonly playback: Playback | null;
}

const searches = createJobs<SearchRequest, SearchProgress, Answer>(async (pool, request, onProgress) => {
  const result = await searchOn(pool, request, onProgress);
  return { ...result, playback: result.found && (await pool.run("playback", result.found.scenario)) };
});

/** A search for one workload's harm goes on as a search for another's. */
const fitted = (settings: SearchSettings, design: Scenario): SearchSettings =>
  occursIn(design, settings.goal) ? settings : { ...settings, goal: harmOf(design) };

function requestIn(view: unknown): SearchRequest | null {
  const design = designIn(view).value;
  const settings = fitted(settingsIn(view, SEARCH_SETTINGS).value, design);
  return isFlawless(searchFlaws(settings)) ? searchRequest(design, settings) : null;
}

export default function BreakPage(page: PageProps): ReactNode {
  const design = useDesign(page);
  const settings = useSettings(page, SEARCH_SETTINGS);
  const runner = useRunner(page, searches, requestIn);
  speakOf(design.value);
  // The page has one workload's words at a time.
  const job = runner.job?.asked.scenario.workload.type === design.value.workload.type ? runner.job : null;
  const flaws = searchFlaws(settings.value);
  const progress = job?.progress ?? { schedules: 0, size: 0 };
  const { schedules } = progress;
  const budget = job?.asked.maxSchedules ?? 0;
  const { lock, program } = design.value;
  const setCode = (code: Program): void =>
    design.change(withLock({ ...design.value, program: code }, "program"));
  useOpenedCode(setCode);

  return (
    <main className="analysis" aria-busy={false}>
      <PageHeading
        title={t("search.title")}
        intro={t("search.intro")}
        anchor="the-search"
        isLinkDamaged={design.isDamaged || settings.isDamaged || runner.isDamaged}
      />
      <div className="two-panes">
        <div className="settings-pane stack">
          <FieldOwner value="break">
            <Attack
              settings={fitted(settings.value, design.value)}
              goals={violationKindsIn(design.value)}
              flaws={flaws}
              onChange={settings.change}
            >
              <ChoiceField
                label={t("page.workload.label")}
                value={design.value.workload.type}
                choices={WORKLOADS}
                nameOf={(type) => t(`page.workload.${type}`)}
                onChange={(type) => design.change(withWorkload(design.value, type))}
              />
              <ChoiceField
                label={t("page.lock")}
                value={design.value.lock.preset}
                choices={LOCKS.filter((preset) => canGuard(preset, design.value))}
                nameOf={presetName}
                onChange={(preset) => design.change(withLock(design.value, preset))}
              />
              {lock.preset === "program" && (
                <YourCode
                  program={program ?? {}}
                  onChange={setCode}
                  onSubmit={() => startIfSound(runner.run)}
                  failure={
                    job?.state === "failed"
                      ? { thrown: job.thrown, program: job.asked.scenario.program }
                      : undefined
                  }
                />
              )}
            </Attack>
            <Design
              lab={page.lab}
              scenario={design.value}
              onChange={(edited) => design.change(withLock(edited, edited.lock.preset))}
              parts={["lock", "clients", "workload", "shop", "redis", "network", "faults"]}
            >
              <p className="aside" data-testid="design">
                {describeDesign(design.value)}
              </p>
              <Warnings of={designNotes(design.value)} />
            </Design>
            <StartButton label={t("search.start")} onStart={runner.run} />
          </FieldOwner>
        </div>
        <section className="findings-pane stack" aria-label={t("search.result")} tabIndex={-1}>
          {job === null && <p className="card idle">{t("search.idle")}</p>}
          <JobStatus
            job={job}
            done={schedules}
            total={budget}
            progress={describeProgress(progress, budget)}
            ending={
              job?.state === "done"
                ? searchHeadline(job.asked, job.result)
                : t("search.cancelled", { count: schedules })
            }
            onCancel={runner.cancel}
          />
          {job?.state === "done" && (
            <>
              <StaleNotice isChanged={runner.isStale} />
              {job.result.found && job.result.playback ? (
                <FindingView
                  request={job.asked}
                  result={job.result}
                  kind={job.result.found.kind}
                  playback={job.result.playback}
                  onOpen={page.openInLab}
                />
              ) : (
                <div className="card group">
                  <h2>{searchHeadline(job.asked, job.result)}</h2>
                  <p className="aside">{describeDesign(job.asked.scenario)}</p>
                  <Warnings of={designNotes(job.asked.scenario)} />
                  <Points of={describeBounds(job.asked, job.result)} />
                </div>
              )}
            </>
          )}
        </section>
      </div>
    </main>
  );
}
