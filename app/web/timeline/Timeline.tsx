import { type CSSProperties, type PointerEvent, type ReactNode, useRef } from "react";
import type { Stage } from "../../../sim/playback/stage";
import { nextViolation } from "../../../sim/story/cursor";
import { layOut, NARROW_PX } from "../../view/timeline/layout/picture";
import { t } from "../../words";
import { useWordedMemo } from "../ui/use-language";
import { Legend } from "./Legend";
import { textMeasure } from "./measure";
import { nearestStop } from "./nearest-stop";
import { Sheets, type Slots } from "./Sheets";
import "./timeline.css";
import { useRoom } from "./use-room";
import { useScroll } from "./use-scroll";
import { useZoom } from "./use-zoom";
import { ZoomBar } from "./ZoomBar";

interface Props extends Slots {
  readonly stage: Stage;
  readonly cursor: number;
  readonly onSeek: (stop: number) => void;
  /** Set while the cursor goes by single events: it is then free of the stops, and nothing is folded away. */
  readonly free?: { readonly atMs: number; readonly onSeek: (atMs: number) => void };
  /** Draws nothing that comes after the cursor. */
  readonly hidesFuture?: boolean;
  /** With `hidesFuture`, the last stop that the cursor can reach. The time after it gets no room. */
  readonly furthest?: number;
  /** Marks no violation. */
  readonly hidesVerdict?: boolean;
  /** Tight lanes, with no legend and no zoom, to stand in a text. */
  readonly isSmall?: boolean;
}

/** What an overview that is too long for its view opens on: the first violation, or else the end. */
const climaxOf = (stage: Stage): number => stage.stops.at(nextViolation(stage, 0) ?? -1)?.atMs ?? 0;

/** The stage's runs on one time axis, with a cursor that the pointer can move. */
export function Timeline(props: Props): ReactNode {
  const { stage, cursor, onSeek, free, hidesFuture, furthest, hidesVerdict, isSmall, headingOf, overlay } =
    props;
  const scroller = useRef<HTMLElement>(null);
  const { width, height, namesPx } = useRoom(scroller, stage);
  const viewPx = width - namesPx;
  const { zoom, isTrueTime, ...zooming } = useZoom(stage);
  const lastStop = hidesFuture ? cursor : undefined;
  const untilMs = hidesFuture && furthest !== undefined ? stage.stops[furthest]?.atMs : undefined;
  const unfolds = free !== undefined;
  // A small timeline illustrates a text, so all that it shows stays in sight wherever the cursor is.
  const isOverview = isSmall
    ? !hidesFuture
    : cursor === 0 && !unfolds && zoom === undefined && viewPx < NARROW_PX;
  const picture = useWordedMemo(() => {
    const view = { zoom, isOverview, isTrueTime, unfolds, lastStop, untilMs, hidesVerdict, isSmall };
    return viewPx > 0 ? layOut(stage, viewPx, height, textMeasure(), view) : null;
  }, [
    stage,
    viewPx,
    height,
    zoom,
    isOverview,
    isTrueTime,
    unfolds,
    lastStop,
    untilMs,
    hidesVerdict,
    isSmall,
  ]);

  // Before the first step the whole run is in plain view.
  const atMs = free?.atMs ?? (cursor === 0 ? null : (stage.stops[cursor]?.atMs ?? 0));
  const isPinching = useRef(false);
  const { gestures, onScroll } = useScroll(scroller, {
    axis: picture?.axis,
    atMs,
    idleMs: isOverview && !hidesFuture && !hidesVerdict ? climaxOf(stage) : 0,
    namesPx,
    viewPx,
    isOn: !isSmall,
    hidesFuture,
    ...zooming,
    onPinch: () => {
      isPinching.current = true;
    },
  });

  function seekTo({ clientX, currentTarget }: PointerEvent): void {
    if (picture === null) return;
    // An embed is magnified on a large screen, which makes the pointer's pixels smaller than the picture's.
    const { left, width } = currentTarget.getBoundingClientRect();
    const pointerX = ((clientX - left) * currentTarget.clientWidth) / width;
    if (free) free.onSeek(Math.round(picture.axis.ms(pointerX)));
    else onSeek(nearestStop(stage.stops, picture.axis, pointerX));
  }
  const pointer = {
    onPointerDown(event: PointerEvent): void {
      if (event.isPrimary) isPinching.current = false;
      if (event.pointerType === "mouse" && event.button === 0) seekTo(event);
    },
    onPointerMove: (event: PointerEvent) =>
      event.pointerType === "mouse" && event.buttons === 1 && seekTo(event),
    onPointerUp: (event: PointerEvent) =>
      event.pointerType !== "mouse" && !isPinching.current && seekTo(event),
  };

  return (
    <div className="card timeline-frame">
      <section
        ref={scroller}
        className="timeline"
        aria-label={t("timeline.region")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls has to be reachable by keyboard
        tabIndex={0}
        style={{ "--names": `${namesPx}px`, "--view": `${width}px` } as CSSProperties}
        onScroll={onScroll}
      >
        <Sheets runs={stage.runs} {...{ picture, atMs, pointer, headingOf, overlay }} />
      </section>
      {!isSmall && (
        <div className="timeline-foot">
          <Legend hasMessages={stage.runs.length === 1} />
          <ZoomBar
            gestures={gestures}
            isTrueTime={isTrueTime}
            isWhole={(picture?.axis.width ?? 0) <= viewPx}
            isClosest={zooming.isClosest}
          />
        </div>
      )}
    </div>
  );
}
