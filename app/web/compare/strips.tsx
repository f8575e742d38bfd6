import type { Comparison } from "../../../sim/playback/comparison";
import type { RunView } from "../../../sim/playback/playback";
import type { Layer } from "../../view/timeline/layers/layer";
import { drawingOf } from "../../view/timeline/layout/picture";
import { t } from "../../words";
import "../../words/compare";
import type { Plot } from "../../view/timeline/layers/layer";
import type { Measure } from "../../view/timeline/layout/labels";
import { type LanePlan, stackLanes } from "../../view/timeline/layout/lanes";
import { type Drawing, type Picture, ticksOf } from "../../view/timeline/layout/picture";
import { stripOf } from "../../view/timeline/layout/strip";
import { type TimeAxis, timeAxis } from "../../view/timeline/layout/time-axis";
import { clientTone } from "../../view/tones";

/** The table has a narrow column for the lanes' names. */
const withShortTitle = (lane: LanePlan): LanePlan => ({
  ...lane,
  title:
    lane.kind === "client" ? lane.name : t(`compare.page.${lane.kind === "faults" ? "fault" : "lock"}Lane`),
});

const parting =
  (atMs: number): Layer =>
  ({ axis, height }, { marks, lines }) => {
    const line = { x1: axis.x(atMs), x2: axis.x(atMs), y1: 0, y2: height };
    marks.push(<line className="divergence" {...line} />);
    lines.push(line);
  };

function drawRow(
  whole: RunView,
  { featured, divergence }: Comparison,
  axis: TimeAxis,
  measure: Measure,
): Drawing {
  const { run, lanes: plans, layers } = stripOf(whole);
  const { lanes, height } = stackLanes(plans.map(withShortTitle), 0);
  const plot: Plot = {
    ...{ run, axis, lanes, height: height + 3, isCompact: true },
    toneOf: (client) => clientTone(featured, client),
  };
  return drawingOf(plot, divergence ? [parting(divergence.atMs), ...layers] : layers, measure);
}

/** The times at which a strip shows something begin or end. */
const timesOf = ({ story, verdict }: RunView): number[] => [
  ...[...story.clients.flatMap(({ spans }) => spans), ...story.bands].flatMap(({ fromMs, toMs }) => [
    fromMs,
    toMs,
  ]),
  ...story.servers.flatMap(({ promotedAtMs }) => promotedAtMs),
  ...verdict.violations.map(({ atMs }) => atMs),
  story.endMs,
];

/** Each run as a strip of a few lanes. They always fit the width, since the figures stand beside them. */
export function layOutStrips(comparison: Comparison, width: number, measure: Measure): Picture {
  const times = [...comparison.runs.flatMap(timesOf), comparison.divergence?.atMs ?? 0];
  const folded = timeAxis(times, { width, leastZoom: 0.3, isBusy: () => false });
  const axis = folded.width > width ? timeAxis(times, { width, leastZoom: 0, isBusy: () => true }) : folded;
  return {
    axis,
    ticks: ticksOf(axis, comparison, measure),
    drawings: comparison.runs.map((run) => drawRow(run, comparison, axis, measure)),
  };
}
