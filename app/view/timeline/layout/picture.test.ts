import fc from "fast-check";
import { expect, test } from "vitest";
import { playbackOf } from "../../../../sim/playback/playback";
import { simulate } from "../../../../sim/run";
import { withPreset } from "../../../../sim/scenario/presets";
import { anyScenario, holds } from "../../../../sim/testing/random-scenarios";
import { fromLibrary } from "../../../../sim/testing/scenarios";
import { layOut } from "./picture";
import { timeAxis } from "./time-axis";

const measure = (text) => text.length * 6.5;

test("5 ms still shows beside 3 s, which is folded", () => {
  const { x, folds, width } = timeAxis([5, 10, 3010, 3015], {
    width: 600,
    leastZoom: 0.3,
    isBusy: () => false,
  });
  expect(x(10) - x(5)).toBeGreaterThan((x(3010) - x(10)) / 4);
  expect(folds).toMatchObject([{ fromMs: 10, toMs: 3010 }]);
  expect(width).toBe(600);
});

test("an axis with too much to show grows rather than squeezes", () => {
  const times = Array.from({ length: 200 }, (_, index) => index * 5);
  const { x, width } = timeAxis(times, { width: 300, leastZoom: 0.5, isBusy: () => false });
  expect(x(5) - x(0)).toBeGreaterThan(10);
  expect(width).toBeGreaterThan(x(995));
});

test("zooming in reveals the folded retries, and true time is even", () => {
  const playback = playbackOf([simulate(fromLibrary("gc-pause"))]);
  const arrows = (view) =>
    layOut(playback, 900, 0, measure, view).drawings[0].marks.filter(({ props }) =>
      /^message/.test(props.className),
    ).length;
  // Twelve tries fail, and only the first has a step.
  expect(arrows({ zoom: 4 }) - arrows({})).toBe(2 * 11);

  const { x, ms, folds } = layOut(playback, 900, 0, measure, { isTrueTime: true, zoom: 3 }).axis;
  expect(x(3000) - x(2000)).toBeCloseTo(100 * (x(20) - x(10)));
  expect(ms(x(1234))).toBeCloseTo(1234);
  expect(folds).toEqual([]);
  expect(layOut(playback, 300, 0, measure, { zoom: 0 }).axis.width).toBe(300);
});

test("any pair of runs fits a low screen in strips, with a lane for each buyer and every slot filled", () => {
  holds(
    fc.tuple(anyScenario(), fc.constantFrom(350, 450)),
    ([scenario, height]) => {
      const playback = playbackOf([scenario, withPreset(scenario, "redlock")].map((each) => simulate(each)));
      const plots = layOut(playback, 800, height, measure).drawings;
      expect(plots[0].plot.height + plots[1].plot.height).toBeLessThanOrEqual(height + 2);
      for (const { plot, labels } of plots) {
        expect(plot.lanes.filter(({ kind }) => kind === "client")).toHaveLength(scenario.clients.length);
        expect(labels.filter(({ text }) => /\{\{|undefined|NaN/.test(text))).toEqual([]);
      }
    },
    30,
  );
});

test("any run is drawn with no two labels touching and every slot filled, at any zoom", () => {
  holds(
    fc.tuple(anyScenario(), fc.record({ zoom: fc.constantFrom(1, 0, 4), isTrueTime: fc.boolean() })),
    ([scenario, view]) => {
      const playback = playbackOf([simulate(scenario)]);
      const [{ labels, marks }] = layOut(playback, 800, 0, measure, view).drawings;
      const touching = labels.filter((a, index) =>
        labels
          .slice(0, index)
          .some(
            (b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 0.1 && b.top < a.bottom - 0.1,
          ),
      );
      expect(touching).toEqual([]);
      expect(
        JSON.stringify(
          marks.map(({ props }) =>
            Object.values(props)
              .filter((value) => typeof value !== "object")
              .join(),
          ),
        ),
      ).not.toContain("NaN");

      const texts = labels.map(({ text }) => text);
      expect(texts.filter((text) => /\{\{|undefined|NaN|^timeline\./.test(text))).toEqual([]);
    },
    150,
  );
}, 30_000);
