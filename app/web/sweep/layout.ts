import { max, min } from "d3-array";
import { scaleLinear, scaleLog } from "d3-scale";
import type { Estimate } from "../../../sim/search/sweep/estimates";
import { hasEstimate, type Point } from "../../../sim/search/sweep/sweep";
import { around } from "../../view/timeline/layers/layer";
import type { Box } from "../../view/timeline/layout/labels";
import { touches } from "../../view/timeline/layout/labels";
import { t } from "../../words";
import { percent } from "../../words/sweep";
import { duration } from "../../words/time";

/** A point in pixels. */
export interface Mark {
  readonly point: Point;
  readonly x: number;
  readonly y: number;
  /** No oversell was seen, so `y` is the upper bound. */
  readonly isBound: boolean;
  readonly interval: Box;
  /** Null where there is no room for it. */
  readonly label: (Box & { readonly text: string }) | null;
}

interface Tick {
  readonly at: number;
  readonly text: string;
}

export interface Layout {
  readonly frame: Box;
  readonly xTicks: readonly Tick[];
  readonly yTicks: readonly Tick[];
  readonly marks: readonly Mark[];
}

type Plotted = Point & { readonly meanWaitMs: Estimate };

const MARGIN = { left: 58, top: 34, right: 14, bottom: 44 };
/** Keeps the marks at the ends of an axis off the frame. */
const INSET_PX = 18;
const X_TICK_PX = 90;
const MARK_PX = 7;
const LABEL_PX = 14;
const NARROW_PX = 400;
/** Above and to the right first. The rest go round the mark, and then round it again further out. */
const SIDES = [1, 2.6, 4.2].flatMap((far) =>
  (
    [
      [1, -1],
      [-1, -1],
      [1, 1],
      [-1, 1],
    ] as const
  ).map(([across, down]) => ({ across, down, far })),
);

/** Gives each mark its value, on the first side where that covers no mark and no other label. */
function labelled(
  marks: readonly Omit<Mark, "label">[],
  frame: Box,
  widthOf: (text: string) => number,
): Mark[] {
  const taken: Box[] = marks.map(({ x, y }) => around(x, y, MARK_PX));
  const isFree = (box: Box): boolean =>
    box.left >= frame.left &&
    box.right <= frame.right &&
    box.bottom <= frame.bottom &&
    box.top >= frame.top - LABEL_PX &&
    !taken.some((other) => touches(box, other, 0));
  // In a narrow chart, a label further out would stand nearer to another mark than to its own.
  const sides = SIDES.filter(({ far }) => far === 1 || frame.right - frame.left >= NARROW_PX);
  return marks.map((mark) => {
    const text = duration(mark.point.value);
    const width = widthOf(text);
    const box = sides
      .map(({ across, down, far }): Box => {
        const left = mark.x + across * MARK_PX - (across < 0 ? width : 0);
        const top = mark.y + down * (far * MARK_PX - 4) - (down < 0 ? LABEL_PX : 0);
        return { left, top, right: left + width, bottom: top + LABEL_PX };
      })
      .find(isFree);
    if (box) taken.push(box);
    return { ...mark, label: box ? { ...box, text } : null };
  });
}

/** Chances span powers of ten, so their axis is logarithmic, and has no place for a zero. */
export function layOutChart(
  points: readonly Point[],
  width: number,
  height: number,
  widthOf: (text: string) => number,
): Layout {
  const plotted = points.filter((point): point is Plotted => point.meanWaitMs !== null && hasEstimate(point));
  const frame = {
    left: MARGIN.left,
    top: MARGIN.top,
    right: width - MARGIN.right,
    bottom: height - MARGIN.bottom,
  };
  const tickCount = Math.max(2, (frame.right - frame.left) / X_TICK_PX);
  const leastMs = min(plotted, ({ meanWaitMs }) => meanWaitMs.low) ?? 0;
  const mostMs = Math.max(leastMs + tickCount, max(plotted, ({ meanWaitMs }) => meanWaitMs.high) ?? 0);
  const x = scaleLinear([leastMs, mostMs], [frame.left + INSET_PX, frame.right - INSET_PX]);
  const leastChance = min(plotted, ({ oversell }) => oversell.low || oversell.high) ?? 0.01;
  const mostChance = 10 ** Math.ceil(Math.log10(max(plotted, ({ oversell }) => oversell.high) ?? 1));
  const y = scaleLog(
    [Math.min(leastChance, mostChance / 2), mostChance],
    [frame.bottom - INSET_PX, frame.top],
  );

  const marks = plotted.map((point) => {
    const { oversell, meanWaitMs } = point;
    const isBound = point.oversells === 0;
    const top = y(oversell.high);
    const interval = {
      left: x(meanWaitMs.low),
      right: x(meanWaitMs.high),
      top,
      bottom: isBound ? top + INSET_PX : y(oversell.low),
    };
    return { point, x: x(meanWaitMs.value), y: isBound ? top : y(oversell.value), isBound, interval };
  });
  const isNamed = y.tickFormat(6);
  return {
    frame,
    xTicks: x.ticks(tickCount).map((amount) => ({ at: x(amount), text: t("page.number", { amount }) })),
    yTicks: y
      .ticks()
      .filter((share) => isNamed(share) !== "")
      .map((share) => ({ at: y(share), text: percent(share) })),
    marks: labelled(marks, frame, widthOf),
  };
}
