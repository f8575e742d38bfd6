import { range } from "d3-array";
import { around } from "../../../view/timeline/layers/layer";
import { type Box, type Point, touches } from "../../../view/timeline/layout/labels";
import { lanesHit } from "../../../view/timeline/layout/lanes";
import type { Drawing } from "../../../view/timeline/layout/picture";

/** Half of a button, as fault-overlay.css has it. */
const RADIUS_PX = 12;
/** Half of a fault's handle, under a finger. */
const HANDLE_PX = 10;
/** A lane's button stands beside the cursor, so that the cursor can still be grabbed. */
const ASIDE_PX = 18;
const STRIDE_PX = 6;
/** Any further, and it would no longer seem to belong to the cursor. */
const FURTHEST_PX = 130;

/** What a button must not cover: the labels, and the handles at the ends of each fault. */
export function obstaclesOf({ plot: { axis, lanes, run }, labels }: Drawing): Box[] {
  const handles = run.story.bands.flatMap(({ fault, fromMs, toMs }) => {
    const lane = lanesHit(lanes, fault)[0];
    return lane ? [fromMs, toMs].map((atMs) => around(axis.x(atMs), lane.y, HANDLE_PX)) : [];
  });
  return [...labels, ...handles];
}

// A round button's top and bottom miss the lines of text next to its lane.
const isClear = ({ x, y }: Point, obstacles: readonly Box[]): boolean =>
  !obstacles.some((box) => touches(around(x, y, RADIUS_PX - 4), box, 5));

/** The place on a lane that is nearest to the cursor and covers nothing, if there is one. */
export function clearSpot({ x, y }: Point, obstacles: readonly Box[], width: number): Point {
  const places = range(ASIDE_PX, FURTHEST_PX, STRIDE_PX)
    .flatMap((byPx) => [x + byPx, x - byPx])
    .filter((place) => place >= RADIUS_PX && place <= width - RADIUS_PX);
  return { x: places.find((place) => isClear({ x: place, y }, obstacles)) ?? x + ASIDE_PX, y };
}

/** The same on a message's arrow, from its middle. */
export function clearSpotOn(from: Point, to: Point, obstacles: readonly Box[]): Point {
  const at = (share: number): Point => ({
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
  });
  return [0.5, 0.4, 0.6, 0.3, 0.7].map(at).find((place) => isClear(place, obstacles)) ?? at(0.5);
}
