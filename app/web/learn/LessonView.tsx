import { type ReactNode, useEffect, useRef } from "react";
import type { Scenario } from "../../../sim/scenario/schema";
import type { Card } from "../../course/cards";
import { CONTENTS, type Entry } from "../../course/contents.static";
import type { Choice, Lesson } from "../../course/lesson";
import { t } from "../../words";
import { useKeys } from "../lab/keys";
import type { PageProps } from "../shell/page-props";
import { Button } from "../ui/Button";
import { Featured } from "../ui/featured";
import { Heading } from "../ui/Heading";
import { Icon } from "../ui/Icon";
import { Closing } from "./Closing";
import "./lesson.css";
import { COURSE, GUIDE_PAGE, lessonLink } from "./links";
import { inLanguage } from "./Prose";
import { lastLesson, places, predictions } from "./place";
import { useProgress } from "./progress";
import { CourseLink } from "./Reading";
import { RunPanels } from "./RunPanels";
import { Story } from "./Story";

interface Props extends Pick<PageProps, "openInLab"> {
  readonly entry: Entry;
  readonly lesson: Lesson;
  readonly cards: readonly Card[];
  /** The index of the card on screen. */
  readonly at: number;
}

export function LessonView({ entry, lesson, cards, at, openInLab }: Props): ReactNode {
  const card = cards[at] as Card;
  const isLast = at === cards.length - 1;
  const isQuestion = card.kind === "question";
  const scene = `${entry.id} ${card.scene.title.en}`;
  const prediction = predictions.use(scene);
  const predicted = card.scene.question?.choices.find(({ en }) => en === prediction);
  const awaitsAnswer = isQuestion && predicted === undefined;
  const following = CONTENTS[entry.number];

  // Cards replace each other in the history, so that Back leaves the lesson.
  const turnTo = (index: number): void => cards[index] && location.replace(lessonLink(entry.id, index + 1));
  const back = (): void => turnTo(at - 1);
  function next(): void {
    // One press too many must not skip a question, so it leads to the choices.
    if (awaitsAnswer) document.querySelector<HTMLElement>(".question button")?.focus();
    else if (isLast) location.assign(following ? lessonLink(following.id) : GUIDE_PAGE);
    else turnTo(at + 1);
  }
  useKeys((key) => ({ ArrowLeft: back, PageUp: back, ArrowRight: next, PageDown: next })[key]);

  useEffect(() => {
    if (isLast) useProgress.getState().finish(entry.id);
    places.set(entry.id, isLast ? undefined : at + 1);
    lastLesson.set(COURSE, entry.id);
  }, [at, isLast, entry]);

  function open(scenario: Scenario, cursor = 0): void {
    const title = t("lesson.runTitle", { number: entry.number, scene: inLanguage(card.scene.title) });
    openInLab({ ...scenario, title }, { cursor, isVerdictHidden: isQuestion });
  }
  const onward = isLast ? (following ? "nextLesson" : "toGuide") : "next";

  const onwardButton = useRef<HTMLButtonElement>(null);
  function onAnswer(choice?: Choice): void {
    if (choice) predictions.set(scene, choice.en);
    // The button that has the focus is about to go.
    onwardButton.current?.focus();
    turnTo(at + 1);
  }

  return (
    <main className="lesson" aria-busy={false}>
      <header>
        <CourseLink />
        <Heading>
          <span className="number">
            {t("lesson.number", { number: entry.number, total: CONTENTS.length })}
          </span>{" "}
          {inLanguage(lesson.title)}
        </Heading>
        <progress value={at + 1} max={cards.length} aria-label={t("lesson.progress")} />
      </header>
      <Featured value={card.playback.featured}>
        <div className="telling">
          <Story card={card} predicted={predicted} onAnswer={onAnswer}>
            {isLast && <Closing id={entry.id} takeaway={lesson.takeaway} />}
          </Story>
          <div className="turning">
            <Button aria-disabled={at === 0} onClick={back}>
              <Icon name="back" />
              {t("lesson.back")}
            </Button>
            <Button onClick={() => open(card.run.scenario, card.kind === "step" ? card.cursor : 0)}>
              {t("lesson.openInLab")}
            </Button>
            <Button ref={onwardButton} className="onward primary" aria-disabled={awaitsAnswer} onClick={next}>
              {t(`lesson.${onward}`)}
              <Icon name="forward" />
            </Button>
          </div>
        </div>
        <RunPanels card={card} onOpen={open} />
      </Featured>
    </main>
  );
}
