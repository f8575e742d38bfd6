import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { flushSync } from "react-dom";
import type { TimeAxis } from "../../view/timeline/layout/time-axis";
import { keepToView } from "./edges";
import { type Gestures, useZoomGestures } from "./gestures";
import type { Zoom } from "./use-zoom";

const REST_MS = 80;
/** How far across the view the cursor may stray, and where it is then put. */
const LOOKING_AHEAD = { least: 0.1, most: 0.7, rest: 0.35 };
/** With nothing drawn after the cursor, the view is better spent on the past. */
const LOOKING_BACK = { least: 0.5, most: 0.8, rest: 0.65 };

interface Options extends Pick<Zoom, "setZoom" | "toggleTime">, Pick<Gestures, "onPinch"> {
  readonly axis: TimeAxis | undefined;
  /** The cursor's time, if there is a cursor. */
  readonly atMs: number | null;
  /** The time to show while there is none. */
  readonly idleMs: number;
  readonly namesPx: number;
  readonly viewPx: number;
  /** Whether the user may zoom. */
  readonly isOn: boolean;
  readonly hidesFuture?: boolean;
}

/** Scrolls a timeline so that the cursor stays in view, and so that a zoom keeps one time in its place. */
export function useScroll(
  scroller: RefObject<HTMLElement | null>,
  { axis, atMs, idleMs, namesPx, viewPx, isOn, hidesFuture, setZoom, toggleTime, onPinch }: Options,
): { readonly gestures: Gestures; readonly onScroll: () => void } {
  const anchor = useRef<{ readonly atMs: number; readonly inViewPx: number } | null>(null);

  function mindEdges(): void {
    if (scroller.current !== null) keepToView(scroller.current, viewPx);
  }

  // Hiding a label repaints its whole drawing, so it waits until the scrolling has stopped.
  const rest = useRef<ReturnType<typeof setTimeout>>(undefined);
  function onScroll(): void {
    clearTimeout(rest.current);
    rest.current = setTimeout(mindEdges, REST_MS);
  }

  const follow = useEffectEvent((cursorMs: number, roomPx: number) => {
    const element = scroller.current;
    if (element === null || axis === undefined) return;
    const inViewPx = axis.x(cursorMs) - element.scrollLeft;
    const { least, most, rest } = hidesFuture ? LOOKING_BACK : LOOKING_AHEAD;
    if (inViewPx < roomPx * least || inViewPx > roomPx * most)
      element.scrollTo({ left: axis.x(cursorMs) - roomPx * rest });
  });
  useEffect(() => follow(atMs ?? idleMs, viewPx), [atMs, idleMs, viewPx]);

  const settle = useEffectEvent(mindEdges);
  useLayoutEffect(() => {
    if (anchor.current !== null && axis !== undefined) {
      const { atMs, inViewPx } = anchor.current;
      scroller.current?.scrollTo({ left: axis.x(atMs) - inViewPx, behavior: "instant" });
    }
    settle();
  }, [scroller, axis]);

  /** Changes the scale about a place on the screen, or else about the cursor or the middle of the view. */
  function rescale(change: (axis: TimeAxis) => void, clientX?: number): void {
    const element = scroller.current;
    if (element === null || axis === undefined) return;
    const cursorPx = atMs === null ? -1 : axis.x(atMs) - element.scrollLeft;
    const ownPx = cursorPx >= 0 && cursorPx <= viewPx ? cursorPx : viewPx / 2;
    const inViewPx = clientX === undefined ? ownPx : clientX - element.getBoundingClientRect().left - namesPx;
    anchor.current = { atMs: axis.ms(element.scrollLeft + inViewPx), inViewPx };
    // A gesture's next event measures the picture that this one leaves.
    flushSync(() => change(axis));
    anchor.current = null;
  }

  const gestures: Gestures = {
    zoomBy: (factor, clientX) => rescale(({ zoom }) => setZoom(zoom * factor), clientX),
    showWhole: () => setZoom(0),
    pan: (direction) => scroller.current?.scrollBy({ left: (direction * viewPx) / 2 }),
    toggleTime: () => rescale(toggleTime),
    onPinch,
  };
  useZoomGestures(scroller, isOn, gestures);
  return { gestures, onScroll };
}
