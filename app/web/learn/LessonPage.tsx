import { type ReactNode, use } from "react";
import { getOrAdd } from "../../../sim/collections";
import { type Card, cardsOf, scenarioFileOf } from "../../course/cards";
import { CONTENTS } from "../../course/contents.static";
import type { Lesson, Scene } from "../../course/lesson";
import { LESSON_FILES } from "../../course/lesson-files";
import { t } from "../../words";
import "../../words/lesson";
import { startEngine } from "../engine/engine";
import type { PageProps } from "../shell/page-props";
import { LessonView } from "./LessonView";
import { Reading } from "./Reading";

interface Loaded {
  readonly lesson: Lesson;
  readonly cards: readonly Card[];
}

/** Not the Lab's, which ends its worker whenever a run is cancelled. */
const engine = startEngine();

async function play(scene: Scene): Promise<Card[]> {
  const scenario = await engine.parse(JSON.stringify(scenarioFileOf(scene)));
  return cardsOf(scene, await engine.playback([scenario], () => {}));
}

const loaded = new Map<string, Promise<Loaded>>();

/** Runs every scene at once, so that no step of the lesson has to wait. */
async function load(file: () => Promise<Lesson>): Promise<Loaded> {
  const lesson = await file();
  return { lesson, cards: (await Promise.all(lesson.scenes.map(play))).flat() };
}

interface Props extends Pick<PageProps, "openInLab"> {
  readonly id: string;
  /** Of the card, from 1. One that the lesson lacks opens the first. */
  readonly number: number;
}

export default function LessonPage({ id, number, openInLab }: Props): ReactNode {
  const entry = CONTENTS.find((each) => each.id === id);
  const file = LESSON_FILES.get(id);
  if (entry === undefined || file === undefined) return <Reading title={t("lesson.unknown")} />;
  const { lesson, cards } = use(getOrAdd(loaded, id, () => load(file)));
  return <LessonView {...{ entry, lesson, cards, openInLab }} at={cards[number - 1] ? number - 1 : 0} />;
}
