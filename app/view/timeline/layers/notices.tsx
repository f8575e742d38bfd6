import { t } from "../../../words";
import { termsOf } from "../terms";
import { type Layer, laneOf, near } from "./layer";
import { drawHop } from "./messages";

/** What a server sends unasked, to wake a waiter: a published release, or a watch that fires. */
export const notices: Layer = (plot, sheet) => {
  if (plot.isCompact) return;
  const { story } = plot.run;
  for (const { id, notices } of story.clients) {
    for (const notice of notices) {
      const [from, to] = [laneOf(plot, "server", notice.server), laneOf(plot, "client", id)];
      if (from === undefined || to === undefined) continue;
      const tone = plot.toneOf(id);
      const { x2 } = drawHop(plot, sheet, notice, [from, to], tone, "notice");
      const [above, below] = [to.y - 12, to.y + 12];
      sheet.wishes.push({
        texts: [t(termsOf(story).notice)],
        spots: [near(x2, from.y < to.y ? [below, above] : [above, below])],
        tone,
        face: "bold",
        atMs: notice.toMs,
        rank: "state",
      });
    }
  }
};
