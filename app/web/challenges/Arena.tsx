import { type ComponentProps, type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import type { Scenario } from "../../../sim/scenario/schema";
import { CHALLENGES } from "../../course/challenges";
import type { Challenge } from "../../course/challenges/challenge";
import { t } from "../../words";
import { useStepKeys } from "../lab/keys";
import { CHALLENGES_PAGE } from "../learn/links";
import { Button } from "../ui/Button";
import "../lab/lab.css";
import { Notices } from "../lab/Notices";
import { Player } from "../lab/Runs";
import type { LabStore } from "../lab/store";
import { inLanguage } from "../learn/Prose";
import "../run/run.css";
import type { PageProps } from "../shell/page-props";
import { Timeline } from "../timeline/Timeline";
import { BackLink } from "../ui/BackLink";
import { Featured } from "../ui/featured";
import { Heading } from "../ui/Heading";
import "./arena.css";
import { Tags } from "./Tags";

export interface PlayProps<Kind extends Challenge> extends Pick<PageProps, "openInLab"> {
  readonly challenge: Kind;
}

interface Props extends PlayProps<Challenge>, Pick<ComponentProps<typeof Timeline>, "overlay"> {
  readonly lab: LabStore;
  /** What the Lab is to get. */
  readonly scenario: Scenario;
  /** The ruling, which stands over the timeline. */
  readonly ruling: ReactNode;
  /** The brief, and whatever else stands beside the run. */
  readonly children: ReactNode;
  readonly onRestart: () => void;
}

/** The page of one challenge, of either kind. */
export function Arena(props: Props): ReactNode {
  const { challenge, lab, scenario, ruling, overlay, children, onRestart, openInLab } = props;
  const playback = useStore(lab, (state) => state.shown?.playback);
  const cursor = useStore(lab, (state) => state.cursor);
  const isBusy = useStore(lab, (state) => state.isBusy || (state.shown === null && state.trouble === null));
  const title = inLanguage(challenge.title);
  useStepKeys(lab, { hasEvents: false });
  // On a phone the step controls are always in view, but the timeline may be under them.
  useEffect(
    () =>
      lab.subscribe((now, before) => {
        if (now.shown === before.shown && now.cursor !== before.cursor)
          document.querySelector(".timeline-frame")?.scrollIntoView({ block: "nearest" });
      }),
    [lab],
  );

  return (
    <main className="lab challenge" aria-busy={isBusy}>
      <Featured value={playback?.featured ?? []}>
        <div className="challenge-head flow">
          <BackLink href={CHALLENGES_PAGE}>{t("challenge.all")}</BackLink>
          <Heading>
            <span className="inked tone-muted">{CHALLENGES.indexOf(challenge) + 1}</span> {title}
          </Heading>
          <Tags of={challenge} />
        </div>
        <div className="panels stack">{children}</div>
        <div className="challenge-run stack">
          <div className="picture stack">
            <Notices lab={lab} />
            {ruling}
            {playback && (
              <Timeline playback={playback} cursor={cursor} onSeek={lab.getState().seek} overlay={overlay} />
            )}
          </div>
          {playback && <Player lab={lab} playback={playback} />}
        </div>
        <div className="challenge-actions flow">
          <Button onClick={onRestart}>{t("challenge.restart")}</Button>
          <Button onClick={() => openInLab({ ...scenario, title })}>{t("search.openInLab")}</Button>
        </div>
      </Featured>
    </main>
  );
}
