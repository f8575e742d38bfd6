import { excerptOf } from "../../../../sim/story/program/excerpt";
import type { Remark } from "../../../../sim/story/situations";
import { t } from "../../../words";
import type { Tone } from "../../tones";
import { around, type Layer, laneOf } from "./layer";

const RADIUS_PX = 4;
/** A program's text is cut to the first of these lengths that finds room. */
const LENGTHS = [48, 20];
const SLACK_PX = 30;

const TONES: Readonly<Record<Remark, Tone>> = {
  logged: "tone-muted",
  thrown: "tone-unsure",
  uncaught: "tone-unsure",
  reset: "tone-fault",
  opened: "tone-muted",
  resend: "tone-unsure",
};

const isRemark = (name: string): name is Remark => name in TONES;

/** What a program logs or throws, its reconnects and the commands that it sends again. */
export const remarks: Layer = (plot, { marks, solids, wishes }) => {
  if (plot.isCompact) return;
  for (const { atMs, narration } of plot.run.story.steps) {
    const remark = narration?.situation.replace("program.", "") ?? "";
    const lane = isRemark(remark) && laneOf(plot, "client", narration?.client);
    if (!lane) continue;
    const [x, tone, label] = [plot.axis.x(atMs), TONES[remark], t(`programRun.label.${remark}`)];
    const text = narration?.text ?? narration?.command;
    const cuts = text ? LENGTHS.map((length) => excerptOf(text, length)) : [];
    const r = RADIUS_PX;
    marks.push(
      <path className={`ring ${tone}`} d={`M${x - r} ${lane.y}l${r} ${-r} ${r} ${r} ${-r} ${r}z`} />,
    );
    solids.push({ ...around(x, lane.y, r), coversBars: true });
    wishes.push({
      texts: [...cuts.map((cut) => t("programRun.label.withText", { label, text: cut })), label],
      spots: [
        {
          on: "ground",
          x: x - r,
          rows: [...lane.rowsAbove, ...lane.rowsBelow],
          align: "start",
          slackPx: SLACK_PX,
        },
      ],
      pointsAt: { x, y: lane.y },
      tone,
      atMs,
      rank: remark === "logged" || remark === "opened" ? "detail" : "cause",
    });
  }
};
