import type { Situation } from "../../../../sim/story/situations";
import { t } from "../../../words";
import type { timeline } from "../../../words/en/timeline";
import { around, barOf, type Layer, laneOf, near, rectOf } from "./layer";

const DOT_PX = 4.5;

/** Each label's lane, and whether it tells of a change. */
const NEWS: Partial<Record<Situation, readonly [keyof typeof timeline.effect, "gateway" | "mark", boolean]>> =
  {
    "effect.made": ["made", "gateway", true],
    "effect.again": ["again", "gateway", true],
    "effect.absorbed": ["absorbed", "gateway", false],
    "mark.absent": ["absent", "mark", false],
    "mark.found": ["found", "mark", false],
    "mark.set": ["set", "mark", true],
    "mark.refused": ["refused", "mark", false],
  };

/** What the gateway did for each client that has a lane, and what each made of the mark. */
export const effect: Layer = (plot, { marks, solids, wishes }) => {
  const { axis, run } = plot;
  const { effect: track, steps, endMs } = run.story;
  const gateway = laneOf(plot, "gateway");
  if (track === undefined || gateway === undefined) return;
  wishes.push({
    texts: [t("timeline.effects", { count: track.samples.at(-1)?.effects ?? 0 })],
    spots: [near(axis.x(endMs) + 7, [gateway.y, gateway.y - 12], "start")],
    tone: "tone-text",
    face: "bold",
    rank: "detail",
    atMs: endMs,
  });
  const mark = laneOf(plot, "mark");
  const markedAtMs = track.samples.find(({ isMarked }) => isMarked)?.atMs;
  if (mark !== undefined && markedAtMs !== undefined) {
    const box = barOf(plot, { top: mark.y - 1, bottom: mark.y + 1 }, { fromMs: markedAtMs, toMs: endMs });
    marks.push(<rect className="dot tone-text" {...rectOf(box)} />);
  }

  for (const { atMs, narration } of steps) {
    const [news, kind, isChange] = (narration && NEWS[narration.situation]) ?? [];
    const lane = kind && laneOf(plot, kind);
    if (!narration || !news || !lane) continue;
    const tone = plot.toneOf(narration.client);
    const cx = axis.x(atMs);
    marks.push(<circle className={`${isChange ? "dot" : "ring"} ${tone}`} cx={cx} cy={lane.y} r={DOT_PX} />);
    solids.push(around(cx, lane.y, DOT_PX));
    wishes.push({
      texts: [t(`timeline.effect.${news}`, { client: narration.client })],
      spots: [near(cx, lane.rowsBelow)],
      tone,
      face: news === "refused" ? "bold" : "plain",
      atMs,
      rank: kind === "gateway" || news === "refused" ? "cause" : isChange ? "state" : "stock",
    });
  }
};
