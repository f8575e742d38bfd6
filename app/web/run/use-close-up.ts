import { useEffect, useMemo, useRef, useState } from "react";
import type { Sight } from "../../../sim/playback/inspector";
import type { RunView } from "../../../sim/playback/playback";
import { withWords } from "../../words/i18n";
import type { Phrase } from "../../words/phrase";
import type { Inspect } from "../engine/engine";

const WINDOW_EVENTS = 48;
const KEPT_WINDOWS = 6;

/** One event of a run. */
export interface CloseUp {
  /** The run with a frame for each event of a window, so that a panel can take it like any other. */
  readonly run: RunView;
  /** An index into those frames. */
  readonly cursor: number;
  readonly sight: Sight;
  readonly news: Phrase;
}

/** A window's close-up of any event in it. */
type Window = (event: number) => CloseUp;

const windowOf = (event: number): number => Math.floor((event + 1) / WINDOW_EVENTS);

async function fetchWindow(
  whole: RunView,
  number: number,
  inspect: Inspect,
  signal: AbortSignal,
): Promise<Window | null> {
  // It starts an event early, so that what its first event changes can be marked.
  const from = Math.max(-1, number * WINDOW_EVENTS - 2);
  const [{ describeEvent }, sights] = await Promise.all([
    withWords(import("../../words/events")),
    inspect(whole, "events", [from, (number + 1) * WINDOW_EVENTS - 1], signal),
  ]);
  if (sights === null) return null;
  const run = {
    ...whole,
    frames: sights.map(({ frame }) => frame),
    code: { ...whole.code, occupancy: sights.map(({ occupancy }) => occupancy) },
  };
  return (event) => {
    const sight = sights[event - from] as Sight;
    return { run, cursor: event - from, sight, news: describeEvent(sight, run.verdict.clients) };
  };
}

/**
 * The run at one trace event, fetched from the worker a window at a time, with the windows on either side.
 * While the worker is on its way there, it is the last event that was reached.
 */
export function useCloseUp(run: RunView, event: number | null, inspect: Inspect): CloseUp | null {
  const store = useMemo(
    () => ({ run, windows: new Map<number, Window>(), last: null as CloseUp | null }),
    [run],
  );
  const [, setArrived] = useState<Window>();
  const wanted = useRef(event);
  const number = event === null ? null : windowOf(event);
  const exact = event === null ? null : store.windows.get(windowOf(event))?.(event);

  useEffect(() => {
    wanted.current = event;
    if (exact !== undefined) store.last = exact;
  });

  useEffect(() => {
    if (number === null) return;
    const { run, windows } = store;
    const aim = wanted.current as number;
    const controller = new AbortController();
    async function load(each: number): Promise<void> {
      if (each < 0 || each > windowOf(run.events - 1) || windows.has(each)) return;
      const window = await fetchWindow(run, each, inspect, controller.signal);
      if (window === null) return;
      windows.set(each, window);
      for (const old of windows.keys()) {
        if (windows.size > KEPT_WINDOWS && Math.abs(old - windowOf(wanted.current ?? 0)) > 1)
          windows.delete(old);
      }
      if (each === number && wanted.current !== null) store.last = window(aim);
      setArrived(() => window);
    }
    // In order, since the worker replays the run to go back.
    Promise.all([number - 1, number, number + 1].map(load)).catch((error) =>
      // Thrown while rendering, it reaches the nearest Boundary.
      setArrived(() => {
        throw error;
      }),
    );
    return () => controller.abort();
  }, [store, number, inspect]);

  return exact === undefined ? store.last : exact;
}
