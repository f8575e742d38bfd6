import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import { playbackOf } from "../../../sim/playback/playback";
import { simulate } from "../../../sim/run";
import { anyScenario } from "../../../sim/testing/random-scenarios";
import { fromLibrary, library, scenario } from "../../../sim/testing/scenarios";
import "../../words/cli";
import { setLanguage } from "../../words/i18n";
import { inert, widthOf } from "../terminal";
import { timelineLines } from "./text";

const viewOf = (file) => playbackOf([simulate(file)]).runs[0];
const textOf = (view, columns = 80) =>
  timelineLines(view, columns).map((line) => inert(line.map((cell) => cell.text ?? cell).join("")));
const lane = (lines, name) => lines.find((line) => line.startsWith(`  ${name}  `));
const columnsWith = (line, pattern) =>
  [...line.matchAll(pattern)].flatMap(({ index, 0: found }) => [...found].map((_, at) => index + at));

afterEach(() => setLanguage("en"));

test("a client is marked from the column in which its key expires, while another takes it", () => {
  const lines = textOf(viewOf(fromLibrary("gc-pause")));
  const lostAt = lane(lines, "Client A").indexOf("!");
  expect(lane(lines, "Redis m1").slice(lostAt - 1)).toMatch(/^\]x +\[lock = B=*\]$/);
  expect(lane(lines, "Violations").slice(lostAt)).toMatch(/^\^ Lost lock/);
  expect(lane(lines, "ms").slice(lostAt)).toMatch(/^1006 /);
  expect(lane(lines, "Client A")[lane(lines, "Client B").indexOf("[")]).toBe("!");
  expect(lines.join("\n")).toMatch(/\/ paused 3 s \/+\n.*\nSteps\n {2}0 ms +A arrives/s);
});

test("two clients' bars share a column only in a run with an overlap", () => {
  fc.assert(
    fc.property(anyScenario(), fc.integer({ min: 40, max: 160 }), (file, columns) => {
      const view = viewOf(file);
      const lines = textOf(view, columns);
      const taken = lines
        .filter((line) => /^ {2}Client \w+ {2}/.test(line))
        .flatMap((line) => columnsWith(line, /\[.*?\]/g));
      if (new Set(taken).size < taken.length)
        expect(view.verdict.violations.map(({ kind }) => kind)).toContain("overlap");
      for (const line of lines) expect(widthOf(line), line).toBeLessThanOrEqual(columns);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each(["en", "zh"])(
  "in %s every library scenario fits, and has a mark for each kind of violation",
  async (language) => {
    await setLanguage(language);
    for (const { name, scenario: file } of library) {
      const view = viewOf(file);
      for (const columns of [40, 80]) {
        const lines = textOf(view, columns);
        expect(Math.max(...lines.map(widthOf)), name).toBeLessThanOrEqual(columns);
        const drawing = lines.slice(1, lines.indexOf("", 1)).join("");
        expect(drawing.split("^").length - 1, name).toBe(view.verdict.violations.length);
      }
    }
  },
);

test("wide, long and hostile names leave the lanes in line", () => {
  const ids = ["张三", "\u001b[2J😀", "x".repeat(64)];
  const lines = textOf(viewOf(scenario({ clients: ids.map((id) => ({ id })), shop: { stock: 3 } })));
  const lanes = lines.filter((line) => line.endsWith("bought"));
  expect(lanes.map(widthOf)).toEqual([80, 80, 80]);
  expect(lanes.join()).toMatch(/Client 张三 .*Client \\u001b\[2J😀 .*Client x+\.\. /);
});

test("faults that find no room are counted", () => {
  const faults = Array.from({ length: 6 }, () => ({ type: "stall", target: "A", atMs: 20, durationMs: 300 }));
  const lines = textOf(viewOf(scenario({ faults })));
  expect(lines.filter((line) => line.includes("/ stalled"))).toHaveLength(4);
  expect(lines).toContain("  2 faults have no room in the lanes.");
  for (const { name, scenario: file } of library)
    expect(textOf(viewOf(file)).join(), name).not.toContain("no room");
});

test("a crowd is counted, and a picture that had to drop detail says so", () => {
  const crowd = textOf(
    viewOf(scenario({ clients: { count: 200, overMs: 1000 }, shop: { stock: 50, workMs: 5 } })),
  );
  expect(lane(crowd, "198 others")).toMatch(/ \d+ +\d+ +\d+/);
  expect(lane(crowd, "Orders")).toMatch(/ 50$/);
  expect(crowd.join()).not.toContain("share a column");
  expect(textOf(viewOf(fromLibrary("first-come-first-served")), 40).join()).toContain("share a column");
});
