import { causes, descriptorOf, type Fault, sizeOf, subjectOf, variantOf } from "../../../../sim/faults";
import type { Band } from "../../../../sim/story/fault-tracks";
import { t } from "../../../words";
import { list } from "../../../words/phrase";
import { duration } from "../../../words/time";
import type { Spot } from "../layout/labels";
import { isGuarded, type Lane, type LanePlan, lanesHit, lanesNamed } from "../layout/lanes";
import {
  around,
  barOf,
  type Layer,
  near,
  offLanes,
  type Plot,
  rectOf,
  rowsAround,
  type Sheet,
  within,
} from "./layer";

const DIAMOND_PX = 5;
const STRIPE_PX = 3;
const CUT_INSET_PX = 4;

const DRAW = { band: drawBand, outline: drawCut, diamond: drawDiamond };

export const faults: Layer = (plot, sheet) => {
  for (const band of plot.run.story.bands) {
    const { fault } = band;
    const draw = DRAW[descriptorOf(fault.type).drawnAs];
    for (const { lane, text } of faultLabels(plot.lanes, fault)) draw(plot, sheet, lane, band, text);
  }
};

/** The lanes on which a fault is drawn, and what it is called on each. */
export function faultLabels<Plan extends LanePlan>(
  lanes: readonly Plan[],
  fault: Fault,
): { lane: Plan; text: string }[] {
  const hit = lanesHit(lanes, fault);
  if (hit.length > 0) return hit.map((lane) => ({ lane, text: describe(fault, lane, lanes) }));
  const lane = lanes.find(({ kind }) => kind === "faults") as Plan;
  const what = describe(fault, lane, lanes);
  return [{ lane, text: t("timeline.fault.elsewhere", { name: subjectOf(fault), what }) }];
}

const WISH = { tone: "tone-fault", face: "bold", rank: "cause" } as const;

function drawBand(plot: Plot, { marks, solids, wishes }: Sheet, lane: Lane, band: Band, text: string): void {
  const spill = lane.subtitle === undefined ? 0 : 2;
  const whole = barOf(plot, { top: lane.top - spill, bottom: lane.bottom + spill }, band);
  // What the lane had for an instant before the fault stays in view.
  const box = { ...whole, left: Math.min(whole.left + (lane.kind === "server" ? 3 : 0), whole.right - 3) };
  marks.push(<rect className={isGuarded(lane) ? "band sheer" : "band"} rx={4} {...rectOf(box)} />);
  solids.push({ ...box, coversBars: true });

  // A client that is stopped goes on believing, and a server that is stopped goes on holding.
  const { clients, servers } = plot.run.story;
  const covered =
    lane.kind === "client"
      ? clients
          .find(({ id }) => id === lane.name)
          ?.spans.flatMap((span) => (span.phase === "inside" ? [{ ...span, owner: lane.name }] : []))
      : servers.find(({ name }) => name === lane.name)?.keys.map((key) => ({ ...key, owner: key.owners[0] }));
  for (const { fromMs, toMs, owner } of covered ?? []) {
    const shared = { fromMs: Math.max(fromMs, band.fromMs), toMs: Math.min(toMs, band.toMs) };
    if (shared.fromMs >= shared.toMs) continue;
    const stripe = barOf(plot, { top: box.bottom - STRIPE_PX - 1, bottom: box.bottom - 1 }, shared);
    marks.push(<rect className={`dot ${plot.toneOf(owner)}`} {...rectOf(stripe)} />);
  }
  const inner = { ...box, bottom: box.bottom - STRIPE_PX + 1 };
  const { fault } = band;
  wishes.push({
    ...WISH,
    texts:
      lane.kind !== "faults" && causes(fault, "halt")
        ? [text, t(`timeline.fault.short.${fault.type}`)]
        : [text],
    spots: [within(inner, "band"), near(box.left, offLanes(plot, rowsAround(lane)), "start")],
    atMs: band.fromMs,
  });
}

function drawCut(plot: Plot, { marks, solids, wishes }: Sheet, lane: Lane, band: Band, text: string): void {
  const box = barOf(plot, { top: lane.top - 2, bottom: lane.bottom + 2 }, band);
  marks.push(<rect className="cut" rx={4} {...rectOf(box)} />);
  // A label may stand within the outline or beside it, but not on it.
  solids.push({ ...box, bottom: box.top + 1 }, { ...box, top: box.bottom - 1 });
  const along = (rows: readonly number[]): Spot => ({
    on: "ground",
    x: (box.left + box.right) / 2,
    rows,
    slackPx: (box.right - box.left) / 2,
    bounds: { left: box.left + CUT_INSET_PX, right: box.right - CUT_INSET_PX },
  });
  const isClient = lane.kind === "client";
  const spots = isClient
    ? [along([...lane.rowsAbove.slice(0, 1), lane.y]), near((box.left + box.right) / 2, rowsAround(lane))]
    : [along([lane.y])];
  wishes.push({
    ...WISH,
    face: "plain",
    rank: isClient ? "stock" : "extra",
    texts: [text],
    spots,
    atMs: band.fromMs,
  });
}

function drawDiamond(
  { axis }: Plot,
  { marks, solids, wishes }: Sheet,
  lane: Lane,
  { fromMs }: Band,
  text: string,
): void {
  const [x, y, r] = [axis.x(fromMs), lane.top, DIAMOND_PX];
  marks.push(
    <path
      className="diamond"
      d={`M${x} ${y - r - 1}l${r + 1} ${r + 1}l${-r - 1} ${r + 1}l${-r - 1} ${-r - 1}z`}
    />,
  );
  solids.push({ ...around(x, y, r), coversBars: true });
  const spots = [lane.rowsAbove[0] ?? y, lane.y, ...lane.rowsBelow].map((row) =>
    near(x + r + 3, [row], "start"),
  );
  // Unlike a band, a diamond says nothing without its name.
  wishes.push({ ...WISH, rank: "fault", texts: [text], spots, atMs: fromMs });
}

function describe(fault: Fault, lane: LanePlan, lanes: readonly LanePlan[]): string {
  const farSide =
    "between" in fault && fault.between[lanesNamed(lanes, fault.between[1]).includes(lane) ? 0 : 1];
  return t(`timeline.fault.${fault.type}`, {
    context: variantOf(fault) ?? lane.kind,
    span: duration(Math.abs(sizeOf(fault) ?? 0)),
    ...("to" in fault && { to: fault.to }),
    ...(farSide && { names: list(farSide, "and", 4) }),
  });
}
