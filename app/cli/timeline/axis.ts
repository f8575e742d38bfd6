import { pairs, sum } from "d3-array";
import type { Interval } from "../../../sim/story/spans";
import type { Story } from "../../../sim/story/story";
import { piecewise } from "../../view/timeline/layout/scale";
import { FOLD_MS } from "../../view/timeline/layout/time-axis";

/** Time across the columns of a terminal: stretched where a lane changes, and folded where none does. */
export interface Axis {
  readonly columns: number;
  /** Never falls as time rises, so two bars share a column only if they share a moment. */
  readonly columnOf: (atMs: number) => number;
  /** The times at which a lane changes. */
  readonly knots: readonly number[];
  readonly folds: readonly Interval[];
  /** Whether there were more of those times than columns. */
  readonly isSqueezed: boolean;
}

/** A gap in which a crowd is served has counts to show. */
const BUSY_WEIGHT = 4;

function knotsOf({ clients, servers, quorum, bands, steps, endMs }: Story): number[] {
  const spans = [
    ...clients.flatMap(({ spans }) => spans),
    ...servers.flatMap(({ keys }) => keys),
    ...quorum,
    ...bands,
  ];
  const times = [
    ...spans.flatMap(({ fromMs, toMs }) => [fromMs, toMs]),
    ...servers.flatMap(({ promotedAtMs }) => promotedAtMs),
    ...steps
      .filter(
        ({ violations, narration }) => violations.length > 0 || narration?.situation.startsWith("write."),
      )
      .map(({ atMs }) => atMs),
  ];
  return [...new Set([0, Math.max(1, endMs), ...times])]
    .filter((atMs) => atMs <= Math.max(1, endMs))
    .sort((a, b) => a - b);
}

export function axisOf(story: Story, columns: number): Axis {
  const knots = knotsOf(story);
  const gaps = pairs(knots, (fromMs, toMs) => {
    const isLong = toMs - fromMs >= FOLD_MS;
    const isBusy = story.crowd?.samples.some(({ atMs }) => atMs > fromMs && atMs < toMs) ?? false;
    const weight = Math.log1p(toMs - fromMs) * (isLong && isBusy ? BUSY_WEIGHT : 1);
    return { fromMs, toMs, weight, isFold: isLong && !isBusy };
  });
  // The last column is for what happens at the very end.
  const room = columns - 1;
  const isSqueezed = gaps.length > room;
  const least = isSqueezed ? 0 : 1;
  const perWeight = (room - least * gaps.length) / sum(gaps, ({ weight }) => weight);
  let weighed = 0;
  const edges = gaps.map(({ weight }, index) => {
    weighed += weight;
    return least * (index + 1) + Math.round(weighed * perWeight);
  });
  const scale = piecewise(knots, [0, ...edges]);
  return {
    columns,
    knots,
    isSqueezed,
    columnOf: (atMs) => Math.round(scale(atMs)),
    folds: gaps.filter(({ isFold }) => isFold),
  };
}
