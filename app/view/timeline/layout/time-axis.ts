import { pairs, sum } from "d3-array";
import type { Interval } from "../../../../sim/story/spans";
import { piecewise } from "./scale";

/** A gap this long, with nothing to tell in it, is drawn as a fold. */
export const FOLD_MS = 150;
const FOLD_PX = 50;
/** A gap in which a crowd is served has a chart to show. */
const BUSY_PX = 110;
const MARGIN_START_PX = 16;
const MARGIN_END_PX = 74;
/** Room for the labels of what has just happened. */
const MARGIN_CURSOR_PX = 124;
const MOST_STRETCH = 4;

/** Time, stretched where things happen and folded where nothing does. */
export interface TimeAxis {
  readonly x: (atMs: number) => number;
  /** The inverse of `x`. It is not rounded. */
  readonly ms: (x: number) => number;
  /** The times at which the scale bends. */
  readonly knots: readonly number[];
  readonly folds: readonly Interval[];
  /** More than was offered, when that was too little to read. */
  readonly width: number;
  /** How many times its own width it is drawn. */
  readonly zoom: number;
}

interface Options {
  readonly width: number;
  /** How far short gaps may be squeezed before the axis grows instead. */
  readonly leastZoom: number;
  readonly isBusy: (gap: Interval) => boolean;
}

export function timeAxis(times: Iterable<number>, { width, leastZoom, isBusy }: Options): TimeAxis {
  const knots = [...new Set([0, ...times])].sort((a, b) => a - b);
  if (knots.length === 1) knots.push(1);
  const gaps = pairs(knots, (fromMs, toMs) => {
    const spanMs = toMs - fromMs;
    const isLong = spanMs >= FOLD_MS;
    const isFold = isLong && !isBusy({ fromMs, toMs });
    // Width grows with the logarithm of time, so a longer gap is always wider, and 5 ms still shows beside 3 s.
    const px = 10 + 9 * Math.log1p(spanMs);
    return { fromMs, toMs, isFold, px: isLong && !isFold ? Math.max(px, BUSY_PX) : px };
  });

  const room = width - MARGIN_START_PX - MARGIN_END_PX;
  const foldsPx = sum(gaps, ({ isFold }) => (isFold ? FOLD_PX : 0));
  const evenZoom = room / sum(gaps, ({ px }) => px);
  const squeezedZoom = (room - foldsPx) / sum(gaps, ({ isFold, px }) => (isFold ? 0 : px));
  // A fold has to hold its label, so when room is short the other gaps give way.
  const isTight = gaps.some(({ isFold, px }) => isFold && px * evenZoom < FOLD_PX);
  const zoom = Math.max(leastZoom, isTight ? Math.min(evenZoom, squeezedZoom) : evenZoom);

  let right = MARGIN_START_PX;
  const range = [right];
  for (const { isFold, px } of gaps) {
    right += isFold && isTight ? FOLD_PX : px * zoom;
    range.push(right);
  }
  return axisThrough(knots, range, {
    folds: gaps.filter(({ isFold }) => isFold),
    width: Math.max(width, Math.floor(right + MARGIN_END_PX)),
    zoom: 1,
  });
}

/** Time as it is, with every millisecond as wide as the next. */
export const trueAxis = (endMs: number, width: number): TimeAxis =>
  axisThrough([0, Math.max(1, endMs)], [MARGIN_START_PX, width - MARGIN_END_PX], {
    folds: [],
    width,
    zoom: 1,
  });

/** The axis stretched or squeezed, but to no less than `leastWidth`. */
export function zoomed({ knots, x, folds, width }: TimeAxis, wanted: number, leastWidth: number): TimeAxis {
  const margins = MARGIN_START_PX + MARGIN_END_PX;
  const zoom = Math.max(wanted, (leastWidth - margins) / (width - margins));
  const range = knots.map((atMs) => MARGIN_START_PX + (x(atMs) - MARGIN_START_PX) * zoom);
  return axisThrough(knots, range, { folds, zoom, width: Math.round(margins + (width - margins) * zoom) });
}

/** The axis as far as `untilMs`, stretched or squeezed to fit the view. */
export function cropped(axis: TimeAxis, untilMs: number, viewPx: number): TimeAxis {
  const room = viewPx - MARGIN_START_PX - MARGIN_CURSOR_PX;
  const stretch = room / Math.max(1, axis.x(untilMs) - MARGIN_START_PX);
  const stretched = zoomed(axis, Math.min(MOST_STRETCH, stretch), 0);
  return { ...stretched, zoom: axis.zoom, width: viewPx };
}

const axisThrough = (
  knots: readonly number[],
  range: readonly number[],
  rest: Pick<TimeAxis, "folds" | "width" | "zoom">,
): TimeAxis => ({ x: piecewise(knots, range), ms: piecewise(range, knots), knots, ...rest });
