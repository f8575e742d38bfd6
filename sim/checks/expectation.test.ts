import { expect, test } from "vitest";
import { unmet } from "./expectation";

const verdict = (fields) => ({
  workload: "sale",
  sold: 1,
  left: 0,
  oversold: 0,
  violations: [],
  clients: new Map([
    ["A", "bought"],
    ["B", "stuck"],
  ]),
  order: ["A", "B"],
  doubt: null,
  unfired: [],
  missed: [],
  unjudged: [],
  failedScripts: [],
  ...fields,
});

test("violations are an exact set of kinds, whatever their order and number", () => {
  const run = verdict({ violations: [{ kind: "oversell" }, { kind: "overlap" }, { kind: "overlap" }] });
  expect(unmet({ violations: ["oversell", "overlap", "oversell"] }, run)).toEqual([]);
  expect(unmet({ violations: ["overlap"] }, run)).toEqual([
    { field: "violations", expected: ["overlap"], actual: ["overlap", "oversell"] },
  ]);
  expect(unmet({ violations: ["overlap", "oversell", "deadlock"] }, run)).toHaveLength(1);
});

test("every stated value is compared, zero included", () => {
  expect(
    unmet({ sold: 0, left: 0, clients: { A: "bought", B: "busy" }, order: ["B", "A"] }, verdict()),
  ).toEqual([
    { field: "sold", expected: 0, actual: 1 },
    { field: "clients", client: "B", expected: "busy", actual: "stuck" },
    { field: "order", expected: ["B", "A"], actual: ["A", "B"] },
  ]);
});

test.each([
  [{ violations: [] }, "stuck", false],
  [{ violations: [], inconclusive: true }, "stuck", true],
  [{ violations: [], clients: { B: "stuck" } }, "stuck", true],
  [{ clients: { B: "stuck" }, inconclusive: false }, "stuck", false],
  [{ sold: 1 }, "stuck", true],
  [{ oversold: 0 }, "budget", false],
  [{ violations: [], clients: { B: "stuck" } }, "budget", false],
  [{ oversold: 0, inconclusive: true }, "budget", true],
  [{ inconclusive: true }, null, false],
  [{ violations: [] }, null, true],
])("%j with the doubt %s is met: %s", (expectation, doubt, met) => {
  expect(unmet(expectation, verdict({ doubt }))).toEqual(met ? [] : [{ field: "inconclusive", doubt }]);
});

test.each([
  [undefined, [{ field: "unfired", fault: 1, fired: false }]],
  [[0], [{ field: "unfired", fault: 1, fired: false }]],
  [[1], []],
  [[1, 0], []],
  [[1, 2], [{ field: "unfired", fault: 2, fired: true }]],
])(
  "a fault whose moment never came must be listed, and one without a target may be: %j",
  (unfired, found) => {
    expect(unmet({ sold: 1, unfired }, verdict({ unfired: [0, 1], missed: [1] }))).toEqual(found);
  },
);

test.each([
  [{ violations: [] }, ["script"]],
  [{ oversold: 0 }, ["script"]],
  [{ sold: 1 }, []],
  [{ violations: [], failedScripts: ["buy"] }, []],
  [{ sold: 1, failedScripts: [] }, ["failedScripts"]],
])("a run in which a script failed backs no claim of safety: %j", (expectation, fields) => {
  const failing = verdict({ failedScripts: [{ script: "buy" }] });
  expect(unmet(expectation, failing).map(({ field }) => field)).toEqual(fields);
});
