import { mixText } from "../../../sim/mix";
import { type Change, withChange } from "../../../sim/scenario/change";
import { type Scenario, scenarioSchema } from "../../../sim/scenario/schema";
import { withScript } from "../../../sim/scenario/with-script";
import { SEARCH_DEFAULTS, type SearchRequest } from "../../../sim/search/break/request";
import type { Drill, Knob, RepairChallenge, Round } from "./challenge";
import { Dice } from "./dice";
import { startOf } from "./start";

/** All that a learner can say in a repair, so that nothing else can be changed. */
export interface Repair {
  /** For each knob, the place of the chosen value. */
  readonly picks: readonly number[];
  readonly script: string;
}

const valuesOf = ({ values }: Knob): readonly unknown[] => values;

/** The repair that changes nothing. */
export function untouched(challenge: RepairChallenge): Repair {
  const { knobs, script } = challenge;
  const start = startOf(challenge);
  return {
    picks: knobs.map((knob) => valuesOf(knob).indexOf(Reflect.get(start[knob.section], knob.field))),
    script: script?.source ?? "",
  };
}

/** Whether a repair that was stored can still be made in this challenge. */
export const fits = ({ knobs }: RepairChallenge, { picks }: Repair): boolean =>
  picks.length === knobs.length && knobs.every((knob, at) => (picks[at] as number) in valuesOf(knob));

export function designOf(challenge: RepairChallenge, { picks, script }: Repair): Scenario {
  const design = challenge.knobs
    .map(({ values, ...place }, at) => ({ ...place, value: values[picks[at] as number] }) as Change)
    .reduce(withChange, startOf(challenge));
  return challenge.script ? withScript(design, challenge.script.name, script) : design;
}

export function attackOn(design: Scenario, { threat: { text, ...bounds } }: RepairChallenge): SearchRequest {
  return { ...bounds, scenario: design, maxSchedules: SEARCH_DEFAULTS.maxSchedules };
}

/** A round of a drill, on the learner's design. */
export interface DrillRun extends Pick<Round, "expect"> {
  readonly drill: Drill;
  readonly scenario: Scenario;
}

/** The script's text seeds the draws: it always gets the same ruling, and cannot be written to know its runs. */
export function drillRuns(design: Scenario, { drills }: RepairChallenge, { script }: Repair): DrillRun[] {
  return drills.flatMap((drill, at) =>
    Dice.rounds(mixText(at, script)).map((dice) => {
      const { sale, expect } = drill.draw(dice);
      const scenario = scenarioSchema.parse({
        ...design,
        ...sale,
        lock: { ...design.lock, ...sale.lock },
        shop: { ...design.shop, ...sale.shop },
        ...(sale.scripts && { scripts: { ...design.scripts, ...sale.scripts } }),
      });
      return { drill, scenario, expect };
    }),
  );
}
