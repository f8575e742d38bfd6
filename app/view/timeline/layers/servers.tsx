import type { KeySpan } from "../../../../sim/story/server-tracks";
import { t } from "../../../words";
import { list, plain } from "../../../words/phrase";
import type { Lane } from "../layout/lanes";
import { termsOf } from "../terms";
import {
  barOf,
  type Layer,
  laneOf,
  near,
  offLanes,
  type Plot,
  rectOf,
  rowsAround,
  type Sheet,
  within,
} from "./layer";

/** Who really has the key on each server. */
export const servers: Layer = (plot, sheet) => {
  const { story } = plot.run;
  for (const { name, keys, promotedAtMs } of story.servers) {
    const lane = laneOf(plot, "server", name) as Lane;
    for (const [index, key] of keys.entries()) drawKey(plot, sheet, lane, key, keys[index - 1]);
    if (story.untrackedFromMs !== undefined) {
      const atMs = story.untrackedFromMs;
      const spots = [near(plot.axis.x(atMs) + 4, [lane.y], "start")];
      sheet.wishes.push({
        texts: [t("programRun.label.untracked")],
        spots,
        tone: "tone-unsure",
        atMs,
        rank: "cause",
      });
    }
    for (const atMs of promotedAtMs) {
      const x = plot.axis.x(atMs);
      const texts = [t(termsOf(story).promotion)];
      sheet.marks.push(
        <line className="tick tone-text" x1={x} x2={x} y1={lane.top - 4} y2={lane.bottom + 4} />,
      );
      sheet.lines.push({ x1: x, x2: x, y1: lane.top, y2: lane.bottom, coversBars: true });
      sheet.wishes.push({
        texts,
        spots: [near(x - 4, rowsAround(lane), "start")],
        tone: "tone-text",
        face: "bold",
        atMs,
        rank: "cause",
      });
    }
  }
};

function drawKey(
  plot: Plot,
  { marks, solids, wishes }: Sheet,
  lane: Lane,
  key: KeySpan,
  before?: KeySpan,
): void {
  const tone = plot.toneOf(key.owners.at(-1));
  const bar = barOf(plot, lane, key);
  marks.push(<rect className={`bar ${tone}`} rx={3} {...rectOf(bar)} />);
  solids.push(bar);
  const { isUnfinished, endMs } = plot.run.story;
  const isRecount = before?.endedBy === "updated" && before.holds !== key.holds;
  // What has only just changed has no bar yet to hold its name.
  const beside = isUnfinished && key.toMs === endMs ? [near(bar.right + 5, [lane.y], "start")] : [];
  wishes.push({
    texts: keyTexts(key, isRecount),
    spots: [within(bar), ...beside],
    tone,
    face: "bold",
    atMs: key.fromMs,
    rank: "state",
  });

  if (key.endedBy !== "expired" && key.endedBy !== "evicted") return;
  wishes.push({
    texts: [t(key.endedBy === "expired" ? termsOf(plot.run.story).expired : "timeline.ended.evicted")],
    spots: [
      near(bar.right + 3, [lane.y], "start"),
      near(bar.right - 5, offLanes(plot, rowsAround(lane)), "start"),
    ],
    tone: "tone-text",
    face: "bold",
    atMs: key.toMs,
    rank: "cause",
  });
}

/** The longest first. A single hold is counted only where the count has just fallen to it. */
export function keyTexts({ owners: ids, holds: count, turns }: KeySpan, isRecount = false): string[] {
  if (ids.length === 0 && turns === 0) return [t("timeline.others")];
  if (ids.length === 0) return [t("timeline.turns", { count: turns }), t("timeline.others")];
  const owners = plain(list(ids));
  return count > 1 || isRecount
    ? (["keyHolds", "holdCount", "holds"] as const).map((key) => t(`timeline.${key}`, { owners, count }))
    : [t("timeline.key", { owners }), owners];
}
