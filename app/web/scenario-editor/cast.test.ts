import { expect, test } from "vitest";
import { PRESETS } from "../../../sim/names";
import { simulate } from "../../../sim/run";
import { withPreset } from "../../../sim/scenario/presets";
import { validateScenario } from "../../../sim/scenario/read";
import { revised } from "../../../sim/scenario/revise";
import { rosterOf } from "../../../sim/scenario/roster";
import { fromLibrary, library } from "../../../sim/testing/scenarios";
import { asCrowd, asList, freeName, lockServersOf, withCast } from "./cast";
import { FAULT_FIELDS } from "./form/fields";
import { retyped } from "./new-fault";

const problemsOf = (before, after) => validateScenario(revised(before, after)).problems ?? [];

test.each(PRESETS)("the servers offered under %s are those that the engine has", (preset) => {
  const scenario = withPreset(fromLibrary("failover"), preset);
  const { lockServer, masters, replicas } = simulate(scenario).trace.cast;
  expect(lockServersOf(scenario)).toEqual(lockServer === "mutex" ? [] : [...masters, ...replicas]);
});

test("every library scenario stays valid as a crowd, as a list, and with any type for its faults", () => {
  for (const { scenario } of library) {
    const retypings = [...FAULT_FIELDS.keys()].map((type) => ({
      ...scenario,
      faults: scenario.faults.map((fault) => retyped(scenario, fault, type)),
    }));
    for (const edited of [asCrowd(scenario), asList(scenario), ...retypings])
      expect(problemsOf(scenario, edited)).toEqual([]);
  }
});

test("a crowd is the same buyers as a list, and comes back", () => {
  const crowd = { ...fromLibrary("race"), clients: { count: 4, services: 2, overMs: 400 } };
  expect(rosterOf(asList(crowd))).toEqual(rosterOf(crowd));
  expect(asCrowd(asList(crowd)).clients).toEqual(crowd.clients);
});

test("faults follow a renamed buyer, whose old name is then free", () => {
  const scenario = fromLibrary("gc-pause");
  const renamed = withCast(scenario, scenario.clients.with(0, { id: "__proto__", startMs: 0 }));
  expect(renamed.faults).toMatchObject([{ target: "__proto__", when: { client: "__proto__" } }]);
  expect([freeName(scenario), freeName(renamed)]).toEqual(["C", "A"]);
});
