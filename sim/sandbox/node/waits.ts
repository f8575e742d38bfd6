// Works out the one line at which each request waits, from all that its code starts and awaits.

import type { Place } from "../../trace/events";
import { outputs } from "./host";

interface Wait {
  /** The innermost first. */
  places: readonly Place[];
  job: number;
  told?: Place;
  isWorking: boolean;
}

const waits = new Map<number, Wait>();
const moved = new Set<number>();

export const isSamePlace = (a: Place, b: Place | undefined): boolean =>
  a.line === b?.line && a.file === b.file;

export function followRequest(request: number): void {
  waits.set(request, { places: [], job: -1, isWorking: false });
}

export function forgetRequest(request: number): void {
  waits.delete(request);
}

export function setWorking(request: number, isWorking: boolean): void {
  const wait = waits.get(request);
  if (wait !== undefined) wait.isWorking = isWorking;
}

/** `isPastWork` is true of the user's own code that goes on from calling `work`. */
export function noteWait(request: number, places: readonly Place[], isPastWork: boolean, job: number): void {
  const wait = waits.get(request);
  const [place] = places;
  // During the work, any other code is only renewing the lock, or tidying up after the attempt that took it.
  if (wait === undefined || place === undefined || (wait.isWorking && !isPastWork)) return;
  // A caller awaits just after the function that it called, whose line says more.
  if (wait.job === job && wait.places.some((outer) => isSamePlace(outer, place))) return;
  wait.places = places;
  wait.job = job;
  moved.add(request);
}

export function tellWaits(): void {
  if (moved.size === 0) return;
  for (const request of moved) {
    const wait = waits.get(request);
    const place = wait?.places[0];
    if (wait === undefined || place === undefined || isSamePlace(place, wait.told)) continue;
    wait.told = place;
    outputs.push({ kind: "await", request, place });
  }
  moved.clear();
}
