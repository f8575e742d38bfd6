import { expect, test } from "vitest";
import { KEYS } from "../scenario/keys";
import { eventsOf, outcome, run, scenario } from "../testing/scenarios";
import { Simulator } from ".";

test("a lock under another key is followed and judged alike", () => {
  const fields = { shop: { workMs: 2000 } };
  const moved = new Simulator(scenario(fields), { keys: { ...KEYS, lock: "orders:42" } }).run();
  expect(new Set(eventsOf(moved, "lock").map(({ key }) => key))).toEqual(new Set(["orders:42"]));
  const kinds = ({ verdict }) => verdict.violations.map(({ kind, atMs }) => [kind, atMs]);
  expect(kinds(moved)).toEqual(kinds(run(fields)));
});

test("an edited script that accepts a sale and forgets to write has still sold", () => {
  const result = outcome({ lock: { preset: "atomic" }, shop: { stock: 1 }, scripts: { buy: "return 1" } });
  expect(result).toMatchObject({ sold: 2, left: 1, violations: ["oversell"] });
});
