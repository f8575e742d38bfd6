import { greatest } from "d3-array";
import { area, curveStepAfter } from "d3-shape";
import { t } from "../../../words";
import { plain } from "../../../words/phrase";
import { describeQueue } from "../../../words/queue";
import type { Lane } from "../layout/lanes";
import { barOf, type Layer, laneOf, near, type Plot, rectOf, type Sheet, within } from "./layer";

interface Level {
  readonly atMs: number;
  readonly count: number;
}

/** The lock's queue, by name, and how many of a crowd are waiting. */
export const waiting: Layer = (plot, sheet) => {
  const { queues, crowd, endMs } = plot.run.story;
  for (const { service, samples } of queues) {
    const lane = laneOf(plot, "queue", service ?? "") as Lane;
    if (crowd !== null) {
      drawLevels(
        plot,
        sheet,
        lane,
        samples.map(({ atMs, length }) => ({ atMs, count: length })),
        "timeline.queuePeak",
      );
      continue;
    }
    samples.forEach((queue, index) => {
      const toMs = samples[index + 1]?.atMs ?? endMs;
      if (queue.length === 0 || toMs === queue.atMs) return;
      const tray = barOf(plot, lane, { fromMs: queue.atMs, toMs });
      const tone = plot.toneOf(queue.front[0]);
      const texts = [
        plain(describeQueue(queue)),
        ...(queue.length === queue.front.length ? [queue.front.join(" ")] : []),
        String(queue.length),
      ];
      sheet.marks.push(<rect className={`tray ${tone}`} rx={3} {...rectOf(tray)} />);
      sheet.solids.push(tray);
      sheet.wishes.push({ texts, spots: [within(tray, "band")], tone, atMs: queue.atMs, rank: "state" });
    });
  }
  if (crowd !== null) {
    const levels = crowd.samples.map(({ atMs, pending }) => ({ atMs, count: pending }));
    drawLevels(plot, sheet, laneOf(plot, "crowd") as Lane, levels, "timeline.crowdPeak");
  }
};

function drawLevels(
  plot: Plot,
  { marks, wishes }: Sheet,
  lane: Lane,
  levels: readonly Level[],
  key: "timeline.queuePeak" | "timeline.crowdPeak",
): void {
  const peak = greatest(levels, ({ count }) => count);
  if (peak === undefined || peak.count === 0) return;
  const shape = area<Level>()
    .curve(curveStepAfter)
    .x(({ atMs }) => plot.axis.x(atMs))
    .y0(lane.bottom)
    .y1(({ count }) => lane.bottom - (lane.barPx * count) / peak.count);
  const last = { atMs: plot.run.story.endMs, count: levels.at(-1)?.count ?? 0 };
  marks.push(<path className="wash tone-muted" d={shape([...levels, last]) ?? ""} />);
  wishes.push({
    texts: [t(key, { count: peak.count })],
    spots: [near(plot.axis.x(peak.atMs), [lane.bottom - 8])],
    tone: "tone-text",
    atMs: peak.atMs,
    rank: "detail",
  });
}
