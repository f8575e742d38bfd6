import type { Violation } from "../../../../sim/checks/verdict";
import { t } from "../../../words";
import { list } from "../../../words/phrase";
import { violationName } from "../../../words/verdict";
import type { Spot } from "../layout/labels";
import type { Lane } from "../layout/lanes";
import { around, barOf, type Layer, laneOf, near, type Plot, rectOf, type Sheet } from "./layer";
import { stockScale } from "./stock";

const RING_PX = 8;
/** These fall back on their kind's name. For the others that would be a second name, and no shorter. */
const HAS_LONG_LABEL: readonly Violation["kind"][] = ["overlap", "wrong-release", "deadlock"];

/** Each violation, where it happens. */
export const violations: Layer = (plot, sheet) => {
  for (const violation of plot.run.story.steps.flatMap((step) => step.violations)) {
    const { kind, clients, atMs } = violation;
    const texts = [
      t(`timeline.violation.${kind}`, { who: clients[0] ?? "", owners: list(clients.slice(1)) }),
      ...(HAS_LONG_LABEL.includes(kind)
        ? [t("timeline.violation.short", { name: violationName(kind) })]
        : []),
    ];
    const spots = draw(violation, plot, sheet);
    // Failing its own lane, any free line over the right time will do.
    const anywhere = near(
      plot.axis.x(atMs),
      plot.lanes.flatMap(({ rowsAbove, rowsBelow }) => [...rowsAbove, ...rowsBelow]),
    );
    const isFirst = plot.run.verdict.violations.some(
      (first) => first.kind === kind && first.event === violation.event,
    );
    sheet.wishes.push({
      texts,
      spots: isFirst ? [...spots, anywhere] : spots,
      tone: "tone-bad",
      face: "bold",
      atMs,
      rank: isFirst ? "violation" : "stock",
    });
  }
};

/** Draws the violation's mark, and says where its label should go. */
function draw(violation: Violation, plot: Plot, sheet: Sheet): Spot[] {
  const { story } = plot.run;
  const x = plot.axis.x(violation.atMs);
  const own = laneOf(plot, "client", violation.clients[0]);
  const tick = (lane: Lane | undefined, align: "start" | "end"): Spot[] => {
    if (lane === undefined) return [];
    sheet.marks.push(<line className="tick tone-bad" x1={x} x2={x} y1={lane.top - 2} y2={lane.bottom + 3} />);
    sheet.lines.push({ x1: x, x2: x, y1: lane.top, y2: lane.bottom, coversBars: true });
    return [
      near(x + (align === "start" ? -5 : 5), [...lane.rowsAbove.slice(0, 1), ...lane.rowsBelow], align),
    ];
  };
  switch (violation.kind) {
    case "lost-lock":
      return tick(own, "start");
    case "wrong-release":
      return tick(laneOf(plot, "server", violation.server), "start");
    case "deadlock": {
      const holding = story.servers.find(({ keys }) => keys.at(-1)?.toMs === story.endMs);
      return tick(laneOf(plot, "server", holding?.name), "end");
    }
    case "oversell": {
      const lane = laneOf(plot, "stock") as Lane;
      const y = stockScale(plot)(
        story.steps.find((step) => step.violations.includes(violation))?.narration?.left ?? 0,
      );
      sheet.marks.push(<circle className="halo tone-bad" cx={x} cy={y} r={RING_PX} />);
      sheet.solids.push({ ...around(x, y, RING_PX), bottom: y + 4 });
      return [near(x + RING_PX + 3, [y - 13], "start"), near(x, lane.rowsBelow)];
    }
    case "duplicate": {
      const lane = laneOf(plot, "gateway");
      if (lane === undefined) return tick(own, "start");
      sheet.marks.push(<circle className="halo tone-bad" cx={x} cy={lane.y} r={RING_PX} />);
      sheet.solids.push(around(x, lane.y, RING_PX));
      return [
        near(x + RING_PX + 3, [lane.y - 13], "start"),
        near(x - RING_PX - 3, [lane.y - 13], "end"),
        near(x, lane.rowsBelow),
      ];
    }
    case "overlap": {
      // When an overlap ends is known only of clients with lanes.
      const lanes = violation.clients.map((client) => laneOf(plot, "client", client));
      return lanes.includes(undefined) ? tick(own ?? lanes[1], "start") : drawOverlap(violation, plot, sheet);
    }
  }
}

function drawOverlap({ clients, atMs }: Violation, plot: Plot, { marks, lines }: Sheet): Spot[] {
  const lanes = plot.lanes.filter(({ kind, name }) => kind === "client" && clients.includes(name));
  const [upper, lower] = [lanes[0], lanes.at(-1)];
  if (upper === undefined || lower === undefined) return [];
  const leaves = plot.run.story.clients
    .filter(({ id }) => clients.includes(id))
    .map(
      ({ spans }) => spans.findLast(({ phase }) => phase === "inside" || phase === "nesting")?.toMs ?? atMs,
    );
  const box = barOf(
    plot,
    { top: upper.top - 3, bottom: lower.bottom + 3 },
    { fromMs: atMs, toMs: Math.min(...leaves) },
  );
  // Each client gets a frame of its own, since the lanes between them have no part in it.
  for (const { top, bottom } of lanes) {
    marks.push(<rect className="overlap" rx={4} {...rectOf({ ...box, top: top - 3, bottom: bottom + 3 })} />);
    lines.push({ x1: box.left, x2: box.left, y1: top, y2: bottom, coversBars: true });
  }
  if (upper !== lower) {
    const link = { x1: box.left, x2: box.left, y1: upper.bottom + 3, y2: lower.top - 3 };
    marks.push(<line className="overlap" {...link} />);
    lines.push(link);
  }
  const middle = (box.left + box.right) / 2;
  const rows = [box.top - 8, box.bottom + 8, lower.top - 9];
  return [near(middle, rows), near(box.right, rows)];
}
