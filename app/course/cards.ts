import { unmet } from "../../sim/checks/expectation";
import type { Playback, RunView } from "../../sim/playback/playback";
import { isSame } from "../../sim/scenario/revise";
import type { ScenarioFile } from "../../sim/scenario/schema";
import type { Choice, Moment, Question, Scene, Spotlight } from "./lesson";
import type { Text } from "./text";

/** One screen of a lesson. */
export interface Card {
  readonly kind: "question" | "step" | "why";
  readonly scene: Scene;
  readonly playback: Playback;
  readonly run: RunView;
  /** How far the run has got. */
  readonly cursor: number;
  readonly text: Text;
  readonly code: Spotlight;
}

export const scenarioFileOf = ({ scenario }: Pick<Scene, "scenario">): ScenarioFile => ({
  version: 2,
  clients: [{ id: "A" }, { id: "B", startMs: 60 }],
  ...scenario,
});

/** The cursor at each moment. A run by itself has one stop for each of its steps. */
export function cursorsOf({ story }: RunView, moments: readonly Moment[]): number[] {
  let cursor = 0;
  return moments.map(({ atMs: _atMs, inside: _inside, violates: _violates, keys: _keys, ...wanted }) => {
    const after = cursor;
    cursor = story.steps.findIndex(
      ({ narration }, at) => at > after && isSame({ ...narration, ...wanted }, narration),
    );
    if (cursor < 0) throw new Error(`After step ${after}, the run has no ${JSON.stringify(wanted)}.`);
    return cursor;
  });
}

/** A scene's question, then its steps, then why it ended as it did. */
export function cardsOf(scene: Scene, playback: Playback): Card[] {
  const { question, steps = [], why, code = {} } = scene;
  const run = playback.runs[0] as RunView;
  const cursors = cursorsOf(
    run,
    steps.map(({ at }) => at),
  );
  const common = { scene, playback, run, code };
  return [
    ...(question ? [{ ...common, kind: "question", cursor: 0, text: question.setting } as const] : []),
    ...steps.map(
      (step, at): Card => ({
        ...common,
        kind: "step",
        cursor: cursors[at] as number,
        text: step,
        code: step.code ?? code,
      }),
    ),
    { ...common, kind: "why", cursor: playback.stops.length - 1, text: why },
  ];
}

/** Exactly one, in a lesson that passes its test. */
export const rightChoices = ({ choices }: Question, { verdict }: RunView): Choice[] =>
  choices.filter(({ means }) => unmet(means, verdict).length === 0);
