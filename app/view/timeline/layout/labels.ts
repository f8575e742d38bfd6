import type { Tone } from "../../tones";

export const LINE_PX = 15;
const GAP_PX = 5;
const SLIDE_PX = 6;
const SLACK_PX = 12;

export type Face = "plain" | "bold" | "mono";
/** The width of a text in pixels. */
export type Measure = (text: string, face: Face) => number;

export interface Box {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** Something drawn that labels keep off. A label on a bar keeps off only what covers bars. */
export interface Solid extends Box {
  readonly coversBars?: boolean;
}

export interface Segment {
  readonly x1: number;
  readonly y1: number;
  readonly x2: number;
  readonly y2: number;
  /** It is drawn over bars and bands, so their labels keep off it too. */
  readonly coversBars?: boolean;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Where a label may go. `y` is the middle of its line. */
export type Spot =
  /** Within a bar or a band, as far to the left as there is room. */
  | { readonly on: "bar" | "band"; readonly left: number; readonly right: number; readonly y: number }
  /** In the open, as near to `x` as there is room, in the first of these rows that has any. */
  | {
      readonly on: "ground";
      readonly x: number;
      readonly rows: readonly number[];
      readonly align?: "start" | "middle" | "end";
      /** How far from `x` the label may end up, if not the usual. */
      readonly slackPx?: number;
      /** The stretch that it must stay within, if not the whole picture. */
      readonly bounds?: Pick<Box, "left" | "right">;
    };

export interface Wish {
  /** Wordings, the fullest first. */
  readonly texts: readonly string[];
  readonly spots: readonly Spot[];
  readonly tone: Tone;
  readonly face?: Face;
  /** When what it names happens. */
  readonly atMs: number;
  readonly rank: Rank;
  /** What a thin line ties it to, where its place alone would not say. */
  readonly pointsAt?: Point;
}

/** Who gets room first. A label that finds none is left out; the steps still tell it. */
const RANKS = ["violation", "fault", "cause", "state", "stock", "detail", "extra"] as const;
type Rank = (typeof RANKS)[number];

export interface Label extends Box {
  readonly text: string;
  readonly on: Spot["on"];
  readonly tone: Tone;
  readonly face: Face;
  readonly atMs: number;
  readonly pointsAt?: Point;
  /** On a bar or a band: how far to the right it may slide, to stay in a view that has scrolled past it. */
  readonly slidePx: number;
}

export interface Ground {
  readonly width: number;
  readonly height: number;
  readonly solids: readonly Solid[];
  /** Labels in the open keep off these too, where they can. */
  readonly lines: readonly Segment[];
}

/** Gives each wish the best place that is inside the picture and touches no other label. */
export function placeLabels(wishes: readonly Wish[], ground: Ground, measure: Measure): Label[] {
  const placed: Label[] = [];
  for (const wish of wishes.toSorted((a, b) => RANKS.indexOf(a.rank) - RANKS.indexOf(b.rank))) {
    const label = place(wish, ground, placed, measure);
    if (label !== null) placed.push(label);
  }
  return placed.map((label) => ({ ...label, slidePx: roomToSlide(label, placed, ground) }));
}

/** Up to the end of its bar, or to the next thing on it. */
function roomToSlide(label: Label, placed: readonly Label[], { solids }: Ground): number {
  if (label.slidePx <= 0) return 0;
  const way = { ...label, left: label.right, right: label.right + label.slidePx };
  const isInTheWay = (box: Box): boolean => box.left >= label.right && touches(way, box, GAP_PX);
  const covers = label.on === "bar" ? solids.filter((solid) => solid.coversBars && isInTheWay(solid)) : [];
  const gaps = [...placed.filter(isInTheWay), ...covers].map(({ left }) => left - GAP_PX - label.right);
  return Math.max(0, Math.min(label.slidePx, ...gaps));
}

function place(wish: Wish, ground: Ground, placed: readonly Label[], measure: Measure): Label | null {
  const { tone, atMs, pointsAt, face = "plain" } = wish;
  for (const spot of wish.spots) {
    const { on } = spot;
    const reach = reachOf(spot, Math.max(...wish.texts.map((text) => measure(text, face))));
    const isNear = ({ left, right }: Pick<Box, "left" | "right">): boolean =>
      left < reach.right && right > reach.left;
    const labels = placed.filter(isNear);
    const solids = ground.solids.filter(
      (solid) => isNear(solid) && (on === "ground" || (on === "bar" && solid.coversBars)),
    );
    const lines = ground.lines.filter(
      ({ x1, x2, coversBars }) =>
        (on === "ground" || coversBars) && isNear({ left: Math.min(x1, x2), right: Math.max(x1, x2) }),
    );
    const isFree = (box: Box): boolean =>
      box.left >= 1 &&
      box.right <= ground.width - 1 &&
      box.top >= 0 &&
      box.bottom <= ground.height &&
      !labels.some((label) => touches(box, label, GAP_PX)) &&
      !solids.some((solid) => touches(box, solid, 2));

    let crossed: Label | undefined;
    for (const text of wish.texts) {
      for (const box of candidates(spot, measure(text, face))) {
        if (!isFree(box)) continue;
        const slidePx = spot.on === "ground" ? 0 : spot.right - 1 - box.right;
        const label = { ...box, text, on, tone, face, atMs, pointsAt, slidePx };
        if (!lines.some((line) => crosses(line, box))) return label;
        crossed ??= label;
      }
    }
    if (crossed && wish.rank !== "extra") return crossed;
  }
  return null;
}

/** The stretch in which anything could be in the way of a label this wide. */
function reachOf(spot: Spot, width: number): Pick<Box, "left" | "right"> {
  if (spot.on !== "ground") return { left: spot.left - GAP_PX, right: spot.right + GAP_PX };
  const reach = width + (spot.slackPx ?? SLACK_PX) + GAP_PX;
  return { left: spot.x - reach, right: spot.x + reach };
}

function* candidates(spot: Spot, width: number): Generator<Box> {
  const at = (left: number, y: number): Box => ({
    left,
    right: left + width,
    top: y - LINE_PX / 2,
    bottom: y + LINE_PX / 2,
  });
  if (spot.on !== "ground") {
    const inset = Math.min(SLIDE_PX, Math.max(1, (spot.right - spot.left - width) / 2));
    for (let left = spot.left + inset; left + width <= spot.right - 1; left += SLIDE_PX)
      yield at(left, spot.y);
    return;
  }
  const { x, rows, align = "middle", slackPx = SLACK_PX, bounds } = spot;
  const ideal = x - { start: 0, middle: width / 2, end: width }[align];
  const lefts = [ideal];
  // A label may slide for as long as it still reaches the place that it names.
  for (let shift = SLIDE_PX; shift <= width + slackPx; shift += SLIDE_PX) {
    lefts.push(
      ...[ideal + shift, ideal - shift].filter((left) => left <= x + slackPx && left + width >= x - slackPx),
    );
  }
  const inBounds = lefts.filter((left) => !bounds || (left >= bounds.left && left + width <= bounds.right));
  for (const y of rows) for (const left of inBounds) yield at(left, y);
}

export const touches = (a: Box, b: Box, gap: number): boolean =>
  a.left < b.right + gap && b.left < a.right + gap && a.top < b.bottom - 0.01 && b.top < a.bottom - 0.01;

/** Lines run from lane to lane, so none is level. */
function crosses({ x1, y1, x2, y2 }: Segment, box: Box): boolean {
  const top = Math.max(box.top, Math.min(y1, y2));
  const bottom = Math.min(box.bottom, Math.max(y1, y2));
  if (top >= bottom) return false;
  const [a, b] = [top, bottom].map((y) => x1 + ((x2 - x1) * (y - y1)) / (y2 - y1)) as [number, number];
  return Math.min(a, b) < box.right + 2 && Math.max(a, b) > box.left - 2;
}

/** Whether a label comes within `reachPx` of the vertical line at `x`. */
export const isNear = ({ left, right }: Label, x: number, reachPx: number): boolean =>
  left - reachPx < x && x < right + reachPx;
