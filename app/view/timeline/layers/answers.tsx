import type { Situation } from "../../../../sim/story/situations";
import { t } from "../../../words";
import type { timeline } from "../../../words/en/timeline";
import { around, type Layer, laneOf, near, rowsAround } from "./layer";

const RING_PX = 3.5;

const ANSWERS: Readonly<Partial<Record<Situation, keyof typeof timeline.answer>>> = {
  "renew.refused": "notRenewed",
  "renew.alarm": "notRenewed",
  "release.nothing": "nothing",
  "release.spared": "spared",
  "check.own": "match",
  "check.twin": "match",
  "check.other": "mismatch",
};

/** Names the commands that change nothing or get no answer, whose arrows would otherwise end unexplained. */
export const answers: Layer = (plot, { marks, solids, wishes }) => {
  if (plot.isCompact) return;
  const { steps, messages } = plot.run.story;
  const silences = [
    ...messages.map(({ client, timedOutAtMs }) => [client, timedOutAtMs, "timeout", "detail"] as const),
    ...steps
      .filter(({ narration }) => narration?.situation.startsWith("sessionEnded"))
      .map(({ narration, atMs }) => [narration?.client, atMs, "sessionEnded", "state"] as const),
  ];
  for (const [client, atMs, text, rank] of silences) {
    const lane = laneOf(plot, "client", client);
    if (atMs === undefined || lane === undefined) continue;
    const x = plot.axis.x(atMs);
    marks.push(<circle className={`ring ${plot.toneOf(client)}`} cx={x} cy={lane.y} r={RING_PX} />);
    solids.push(around(x, lane.y, RING_PX));
    wishes.push({
      texts: [t(`timeline.${text}`)],
      spots: [near(x, lane.rowsAbove.slice(0, 1)), near(x + RING_PX + 3, [lane.y], "start")],
      tone: "tone-muted",
      atMs,
      rank,
    });
  }
  for (const { atMs, narration } of steps) {
    const answer = narration && ANSWERS[narration.situation];
    const lane = laneOf(plot, "server", narration?.server);
    if (!answer || lane === undefined) continue;
    const x = plot.axis.x(atMs);
    const spots = [near(x, [lane.y]), near(x, rowsAround(lane))];
    wishes.push({
      texts: [t(`timeline.answer.${answer}`)],
      spots,
      tone: plot.toneOf(narration.client),
      atMs,
      rank: answer === "match" ? "detail" : "stock",
    });
  }
};
