import { majorityOf } from "../../../../sim/collections";
import { lockServerOf } from "../../../../sim/story/lock-servers";
import type { Quorum } from "../../../../sim/story/server-tracks";
import { t } from "../../../words";
import { barOf, type Layer, laneOf, rectOf, within } from "./layer";

/** Who has a majority of Redlock's masters, or how many of ZooKeeper's servers are up. */
export const quorum: Layer = (plot, { marks, solids, wishes }) => {
  const lane = laneOf(plot, "quorum");
  if (lane === undefined) return;
  for (const span of plot.run.story.quorum) {
    const bar = barOf(plot, lane, span);
    const isOwned = !lockServerOf(plot.run.story).hasSessions;
    const tone = isOwned
      ? plot.toneOf(span.owner)
      : span.count < majorityOf(span.total)
        ? "tone-bad"
        : "tone-muted";
    marks.push(<rect className={`${isOwned ? "bar" : "tray"} ${tone}`} rx={3} {...rectOf(bar)} />);
    solids.push(bar);
    wishes.push({
      texts: quorumTexts(span, isOwned),
      spots: [within(bar, isOwned ? "bar" : "band")],
      tone,
      face: "bold",
      atMs: span.fromMs,
      rank: "state",
    });
  }
};

/** The longest first. A majority that is owned and has no owner is the crowd's. */
export const quorumTexts = (span: Quorum, isOwned: boolean): string[] =>
  isOwned && span.owner === null ? [t("timeline.others")] : [describe(span), `${span.count}/${span.total}`];

function describe({ owner, count, down, total }: Quorum): string {
  if (owner === null)
    return t(count < majorityOf(total) ? "timeline.ensembleLost" : "timeline.ensemble", { count, total });
  return t(down > 0 ? "timeline.quorumDown" : "timeline.quorum", { owner, count, down, total });
}
