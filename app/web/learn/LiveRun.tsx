import { type ReactNode, useEffect, useState } from "react";
import type { RunView } from "../../../sim/playback/playback";
import { stopOfEvent } from "../../../sim/story/cursor";
import { FRONT_PAGE_RUN } from "../../course/front-page-run.static";
import { t } from "../../words";
import { Caption } from "../run/Caption";
import { VerdictLine } from "../run/VerdictLine";
import { Timeline } from "../timeline/Timeline";
import { Featured } from "../ui/featured";

const STEP_MS = 2000;

/** An oversell that plays once. Touching it takes over the cursor. */
export function LiveRun(): ReactNode {
  const [cursor, setCursor] = useState(0);
  const [isPlaying, setPlaying] = useState(() => !matchMedia("(prefers-reduced-motion)").matches);
  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => {
      // It comes to rest where it began, with the whole run in plain view.
      const next = (cursor + 1) % FRONT_PAGE_RUN.stops.length;
      setCursor(next);
      setPlaying(next > 0);
    }, STEP_MS);
    return () => clearTimeout(timer);
  }, [cursor, isPlaying]);

  function seek(stop: number): void {
    setPlaying(false);
    setCursor(stop);
  }
  return (
    <section className="live" aria-label={t("learn.live")}>
      <Featured value={FRONT_PAGE_RUN.featured}>
        <Timeline playback={FRONT_PAGE_RUN} cursor={cursor} onSeek={seek} isSmall />
        <div className="card">
          <VerdictLine
            run={FRONT_PAGE_RUN.runs[0] as RunView}
            onSeek={(_, event) => seek(stopOfEvent(FRONT_PAGE_RUN, 0, event))}
          />
        </div>
        {/* A screen reader would be interrupted by every step that it had not asked for. */}
        <div aria-hidden={isPlaying} className={cursor === 0 ? "idle" : undefined}>
          <Caption playback={FRONT_PAGE_RUN} cursor={cursor} />
        </div>
      </Featured>
    </section>
  );
}
