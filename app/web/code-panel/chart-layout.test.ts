import { expect, test } from "vitest";
import { machinesOf } from "../../../sim/clients/machines";
import { StateLog } from "../../../sim/clients/machines/state-log";
import { sale } from "../../../sim/clients/workloads/sale";
import { simulate } from "../../../sim/run";
import { asApplied } from "../../../sim/scenario/presets";
import { anyScenario, holds } from "../../../sim/testing/random-scenarios";
import { chartOf } from "./chart-layout";

const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

test.each([true, false])(
  "every state that a run visits is drawn, with every exit, and no two names overlap (narrow: %s)",
  { timeout: 30_000 },
  (isNarrow) => {
    holds(
      anyScenario(),
      (scenario) => {
        const machines = machinesOf(asApplied(scenario), sale);
        const charts = new Map(machines.map((machine) => [machine.id, chartOf(machine, isNarrow)]));
        const log = new StateLog();
        simulate(scenario, { interpreter: log.interpreter, eventBudget: 2000 });
        for (const { machine, path } of new Set([...log.moves()].flatMap(({ state }) => state ?? []))) {
          expect(charts.get(machine).states.map((state) => state.path)).toContain(path);
        }
        for (const { states, arrows } of charts.values()) {
          const boxes = [...states.filter(({ isGroup }) => !isGroup), ...arrows];
          expect(boxes.filter(({ signals, x, y }) => signals !== "" && !Number.isFinite(x + y))).toEqual([]);
          expect(boxes.filter((a, at) => boxes.slice(0, at).some((b) => overlap(a, b)))).toEqual([]);
          for (const { path, exits, notes } of states) {
            expect(arrows.filter(({ from }) => from === path).length + notes.length).toBe(exits.length);
          }
        }
      },
      60,
    );
  },
);
