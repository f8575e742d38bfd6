import { minIndex } from "d3-array";
import type { Stop } from "../../../sim/story/trace-view";
import type { TimeAxis } from "../../view/timeline/layout/time-axis";

/** The last stop of the instant that is drawn nearest to `x`. */
export function nearestStop(stops: readonly Stop[], axis: TimeAxis, x: number): number {
  const nearestMs = stops[minIndex(stops, (stop) => Math.abs(axis.x(stop.atMs) - x))]?.atMs;
  return stops.findLastIndex((stop) => stop.atMs === nearestMs);
}
