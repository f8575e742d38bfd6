import { lazy, type ReactNode, useEffect, useLayoutEffect } from "react";
import { useStore } from "zustand";
import { ROW_COUNT, rowScenario } from "../../../sim/scenario/rows";
import type { Scenario } from "../../../sim/scenario/schema";
import { trackOf } from "../../../sim/story/cursor";
import { t } from "../../words";
import { describeDivergence } from "../../words/compare";
import { withWords } from "../../words/i18n";
import { sentenceGap } from "../../words/spacing";
import { speakOf } from "../../words/workloads";
import { HiddenVerdict } from "../lab/HiddenVerdict";
import { useVerdictHidden, wouldGiveAway } from "../lab/hidden-verdict";
import { useStepKeys } from "../lab/keys";
import { Notices } from "../lab/Notices";
import { StaleRun } from "../lab/StaleRun";
import { isEdited, programOf } from "../lab/setup";
import { closeSheet, openSheet, useSheets } from "../lab/sheet";
import type { Shown } from "../lab/store";
import { Caption } from "../run/Caption";
import { Transport } from "../run/Transport";
import type { PageProps } from "../shell/page-props";
import { Boundary, OnDemand } from "../ui/Boundary";
import { Button } from "../ui/Button";
import { Featured } from "../ui/featured";
import { Sentence } from "../ui/Sentence";
import { useWordedMemo } from "../ui/use-language";
import { CompareBar } from "./CompareBar";
import { ComparisonTable } from "./ComparisonTable";
import "./compare.css";
import { type NamedComparison, namedComparison } from "./compared";
import { RowHeading } from "./RowHeading";
import { readyMade } from "./ready-made";
import { comparisons } from "./store";

const CompareSheet = lazy(() => withWords(import("./CompareSheet")));

/** Another row's code is no part of a preset's run. */
function alone({ program, ...scenario }: Scenario): Scenario {
  return scenario.lock.preset === "program" ? { ...scenario, program } : scenario;
}

export default function ComparePage(props: PageProps): ReactNode {
  const shown = useStore(comparisons, (state) => state.shown);
  speakOf(shown?.setup.scenario);
  const isBusy = useStore(comparisons, (state) => state.isBusy);
  const isEmpty = useStore(comparisons, ({ setup, isBusy, trouble }) => !setup && !isBusy && !trouble);
  useEffect(() => {
    if (isEmpty) void comparisons.getState().show(readyMade("failover"));
  }, [isEmpty]);

  return (
    <main className="compare" aria-busy={isBusy || isEmpty}>
      <Notices lab={comparisons} mendsScripts />
      {shown === null ? (
        isBusy && <p role="status">{t("page.loading")}</p>
      ) : (
        <Bench {...props} shown={shown} />
      )}
    </main>
  );
}

function Bench({ lab, openInLab, shown }: PageProps & { readonly shown: Shown }): ReactNode {
  const setup = useStore(comparisons, (state) => state.setup) ?? shown.setup;
  const hasCode = programOf(shown.setup) !== undefined;
  const sheet = useSheets(({ sheet }) => (sheet?.kind === "code" && !hasCode ? null : sheet));
  const comparison = useWordedMemo(() => namedComparison(shown), [shown]);
  const { change } = comparisons.getState();
  const { scenario, rows = [] } = setup;

  const isLabsSecret = useStore(lab, (state) => wouldGiveAway(state, shown.setup.scenario));
  const isHidden = useVerdictHidden(comparisons);
  // The masthead and the address go by the store.
  useLayoutEffect(() => {
    if (isLabsSecret && !isHidden) comparisons.getState().setVerdictHidden(true);
  }, [isLabsSecret, isHidden]);
  function reveal(): void {
    if (isLabsSecret) lab.getState().setVerdictHidden(false);
    comparisons.getState().setVerdictHidden(false);
  }

  // Until a row is added or removed on screen too, its place there is not its place in the setup.
  const isInStep = rows.length === comparison.runs.length;
  const headings = (isInStep ? rows : comparison.runs.map(({ row }) => row)).map((row, side) => {
    const edit = (edited: typeof rows): void => void (isInStep && change({ rows: edited }));
    function remove(): void {
      closeSheet();
      edit(rows.toSpliced(side, 1));
    }
    const key = `row ${side}`;
    return (
      <RowHeading
        key={key}
        row={row}
        index={side}
        onChange={(edited) => {
          if (edited.lock.preset === "program") openSheet({ kind: "code" });
          edit(rows.toSpliced(side, 1, edited));
        }}
        onOpen={() =>
          openInLab(alone(rowScenario(scenario, row)), { isEdited: isEdited(setup, shown.original) })
        }
        onRemove={rows.length > ROW_COUNT.least ? remove : undefined}
      />
    );
  });

  return (
    <Featured value={comparison.featured}>
      <CompareBar
        lab={lab}
        setup={setup}
        original={shown.original}
        clients={comparison.runs[0]?.verdict.clients ?? new Map()}
      />
      <StaleRun lab={comparisons} />
      <div className="compare-body stack">
        {sheet && (
          <OnDemand>
            <CompareSheet sheet={sheet} playback={comparison} />
          </OnDemand>
        )}
        <Boundary subject={shown}>
          {isHidden ? (
            <div className="compare-runs stack">
              <div className="card">
                <HiddenVerdict hint={t("teach.wouldTell")} onReveal={reveal} />
              </div>
            </div>
          ) : (
            <Runs comparison={comparison} headings={headings} />
          )}
        </Boundary>
      </div>
    </Featured>
  );
}

/** All that moves with the cursor. */
function Runs({
  comparison,
  headings,
}: {
  readonly comparison: NamedComparison;
  readonly headings: readonly ReactNode[];
}): ReactNode {
  const cursor = useStore(comparisons, (state) => state.cursor);
  const isPlaying = useStore(comparisons, (state) => state.isPlaying);
  const { seek, seekEvent, togglePlay } = comparisons.getState();
  useStepKeys(comparisons);
  const { divergence, runs } = comparison;
  const unseen = runs[0]?.story.crowd?.size ?? 0;
  const difference = useWordedMemo(() => describeDivergence(divergence, runs), [divergence, runs]);

  return (
    <div className="compare-runs stack">
      <p className="difference" data-testid="difference">
        {divergence && (
          <Button onClick={() => seekEvent(divergence.side, divergence.event)}>{t("compare.first")}</Button>
        )}
        <span>
          <Sentence of={difference} />
        </span>
      </p>
      <ComparisonTable comparison={comparison} cursor={cursor} onSeek={seek} headings={headings} />
      <p className="one-run">
        {t("compare.oneRun")}
        {sentenceGap()}
        {unseen > 0 && t("compare.unseen", { count: unseen })}
      </p>
      <section className="card compare-player" aria-label={t("page.player")}>
        <div className={cursor === 0 ? "unseen" : "captions"} tabIndex={cursor === 0 ? -1 : 0}>
          <Caption playback={comparison} cursor={cursor} />
        </div>
        <Transport
          track={trackOf(comparison, cursor, null)}
          isPlaying={isPlaying}
          onMove={seek}
          onTogglePlay={togglePlay}
        />
      </section>
    </div>
  );
}
