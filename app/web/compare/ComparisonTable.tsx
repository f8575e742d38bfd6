import { type CSSProperties, memo, type PointerEvent, type ReactNode, useMemo } from "react";
import type { WorkloadType } from "../../../sim/names";
import { headlineOf } from "../../view/headline";
import { figureNamesOf, figuresOf } from "../../view/reports/comparison";
import { AxisMarks } from "../../view/timeline/AxisMarks";
import { isHarmful } from "../../view/tones";
import { t } from "../../words";
import { verdictNames } from "../../words/compare";
import { notesOn } from "../../words/notes";
import { list, plain } from "../../words/phrase";
import { textMeasure } from "../timeline/measure";
import { nearestStop } from "../timeline/nearest-stop";
import { PlotRow } from "../timeline/Sheets";
import { Sentences } from "../ui/Sentence";
import "../timeline/timeline.css";
import { useLanguage } from "../ui/use-language";
import { useWidth } from "../ui/use-width";
import type { NamedComparison } from "./compared";
import { layOutStrips } from "./strips";

const NAMES_PX = 44;

type ComparedRun = NamedComparison["runs"][number];

interface Props {
  readonly comparison: NamedComparison;
  readonly cursor: number;
  readonly onSeek: (stop: number) => void;
  /** What names a row and changes it. */
  readonly headings: readonly ReactNode[];
}

/** One row for each run: its strip on the shared axis, and its figures. The cursor moves a line and a veil. */
export function ComparisonTable({ comparison, cursor, onSeek, headings }: Props): ReactNode {
  const [width, watchWidth] = useWidth();
  const picture = useMemo(
    () => (width > NAMES_PX ? layOutStrips(comparison, width - NAMES_PX, textMeasure()) : null),
    [comparison, width],
  );
  const { stops, runs } = comparison;
  const workload = runs[0]?.verdict.workload ?? "sale";
  const atMs = cursor === 0 ? null : (stops[cursor]?.atMs ?? 0);

  function onPointer({ type, pointerType, buttons, clientX, currentTarget }: PointerEvent): void {
    const isSeeking = pointerType === "mouse" ? buttons === 1 : type === "pointerup";
    if (picture === null || !isSeeking) return;
    onSeek(nearestStop(stops, picture.axis, clientX - currentTarget.getBoundingClientRect().left));
  }
  const pointer = { onPointerDown: onPointer, onPointerMove: onPointer, onPointerUp: onPointer };

  return (
    <table
      className={`card timeline comparison${workload === "sale" ? "" : " of-effects"}`}
      style={{ "--names": `${NAMES_PX}px` } as CSSProperties}
    >
      <caption className="unseen">{t("compare.page.table")}</caption>
      <thead>
        <tr>
          <th scope="col" className="name">
            {t("compare.column.lock")}
          </th>
          <th scope="col" className="strip" ref={watchWidth}>
            <span className="unseen">{t("timeline.region")}</span>
            <div className="row" aria-hidden="true">
              <div className="lane-names">{t("page.milliseconds")}</div>
              <div className="plot">
                {picture && <AxisMarks picture={picture} />}
                {atMs !== null && (
                  <output className="clock" style={{ translate: `${picture?.axis.x(atMs)}px` }}>
                    {t("page.number", { amount: atMs })}
                  </output>
                )}
              </div>
            </div>
          </th>
          <FigureHeadings workload={workload} />
        </tr>
      </thead>
      {runs.map((run, side) => {
        const drawing = picture?.drawings[side];
        const key = `row ${side}`;
        return (
          <tbody key={key}>
            <tr>
              <th scope="row" className="name">
                {headings[side]}
              </th>
              <td className="strip">
                {drawing && <PlotRow drawing={drawing} atMs={atMs} pointer={pointer} />}
                <Notes run={run} />
              </td>
              <Figures run={run} />
            </tr>
          </tbody>
        );
      })}
    </table>
  );
}

const FigureHeadings = memo(function FigureHeadings({
  workload,
}: {
  readonly workload: WorkloadType;
}): ReactNode {
  useLanguage();
  return (
    <>
      <th scope="col" className="outcome">
        {t("compare.column.verdict")}
      </th>
      {figureNamesOf(workload).map((name) => (
        <th key={name} scope="col" className="figure" title={t(`compare.meaning.${name}`)}>
          {t(`compare.column.${name}`)}
        </th>
      ))}
    </>
  );
});

const Figures = memo(function Figures({ run }: { readonly run: ComparedRun }): ReactNode {
  useLanguage();
  const { tone, sign } = headlineOf(run);
  const [worst, ...others] = verdictNames(run.verdict);
  const figures = figuresOf(run);
  return (
    <>
      <td className="outcome">
        <b className={`pill ${tone}`}>
          <span aria-hidden="true">{sign} </span>
          {worst}
        </b>
        {others.length > 0 && <small> {plain(list(others))}</small>}
      </td>
      {figureNamesOf(run.verdict.workload).map((name, index) => {
        const amount = figures[index] ?? null;
        return (
          <td
            key={name}
            className={`figure ${amount === 0 ? "tone-muted" : isHarmful(name, run.verdict) ? "tone-bad" : "tone-text"}`}
            data-label={t(`compare.column.${name}`)}
          >
            {amount === null ? "–" : t("page.number", { amount })}
          </td>
        );
      })}
    </>
  );
});

/** What can make a lock look better here than it is. */
const Notes = memo(function Notes({ run }: { readonly run: ComparedRun }): ReactNode {
  useLanguage();
  return <Sentences of={notesOn(run)} className="caution" />;
});
