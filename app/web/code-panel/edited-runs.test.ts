import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { simulateObserved } from "../../../sim/playback/code-view";
import { playbackOf } from "../../../sim/playback/playback";
import { holds } from "../../../sim/testing/random-scenarios";
import { anyEditedScenario } from "../../../sim/testing/random-scripts";
import { scenario } from "../../../sim/testing/scenarios";
import { layOut } from "../../view/timeline/layout/picture";
import { plain } from "../../words/phrase";
import { describeStep } from "../../words/steps";
import { Moment } from "../run/Moment";
import { Outcome } from "../run/Outcome";
import { VerdictLine } from "../run/VerdictLine";
import { CodePanel } from "./CodePanel";

const sentencesOf = ({ story, verdict }) =>
  story.steps.flatMap((step) => {
    const { news, wrongs } = describeStep(step, verdict.clients);
    return [news ?? [], ...wrongs].map(plain);
  });

function expectNoNaN(_key, value) {
  if (Number.isNaN(value)) throw new Error(`NaN in "${_key}"`);
  return value;
}

test("whatever an edited script does, the page has a whole sentence and a number for it", {
  timeout: 60_000,
}, () => {
  holds(
    anyEditedScenario,
    (edited) => {
      const playback = playbackOf([simulateObserved(edited, { eventBudget: 10_000 })]);
      JSON.stringify(playback, expectNoNaN);
      const [run] = playback.runs;
      const [{ labels, marks }] = layOut(playback, 800, 0, (text) => text.length * 6.5).drawings;
      const cursors = [0.3, 0.6, 1].map((share) => Math.floor(share * (playback.stops.length - 1)));
      const parts = [
        createElement("svg", null, ...marks),
        createElement(VerdictLine, { run }),
        createElement(Outcome, { run }),
        ...cursors.flatMap((cursor) => [
          createElement(Moment, { run, cursor, hasCommands: true }),
          createElement(CodePanel, { run, cursor }),
        ]),
      ];
      const texts = [
        ...parts.map((part) => renderToStaticMarkup(part)),
        ...labels.map(({ text }) => text),
        ...sentencesOf(run),
      ];
      expect(
        texts.flatMap((text) => /.{0,60}(\{\{|undefined|NaN|Infinity|∞).{0,40}/.exec(text)?.[0] ?? []),
      ).toEqual([]);
    },
    150,
  );
});

test("a step says what an edited script did, and not what the original would have", () => {
  const edited = scenario({
    lock: { preset: "watchdog" },
    shop: { workMs: 500 },
    scripts: { renew: "return 1" },
  });
  const told = sentencesOf(playbackOf([simulateObserved(edited)]).runs[0]).join("\n");
  expect(told).toContain("A’s edited script runs on m1, and leaves the lock as it is.");
  expect(told).not.toContain("renews the key");
});
