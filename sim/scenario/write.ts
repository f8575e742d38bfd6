import type { Fault } from "../faults";
import { DEFAULTS } from "./defaults.static";
import type { Scenario, ScenarioFile } from "./schema";

function unlike<Section extends object>(defaults: Section, section: Section): Partial<Section> | undefined {
  const fields = Object.entries(section).filter(
    ([field, value]) => value !== undefined && value !== defaults[field as keyof Section],
  );
  return fields.length > 0 ? (Object.fromEntries(fields) as Partial<Section>) : undefined;
}

function brief(fault: Fault): NonNullable<ScenarioFile["faults"]>[number] {
  if (fault.when?.afterMs !== 0) return fault;
  return { ...fault, when: { client: fault.when.client, reaches: fault.when.reaches } };
}

/** A scenario as a person would write it, with the defaults left out. Reading it gives the scenario back. */
export function fileOf(scenario: Scenario): ScenarioFile {
  const { seed, lock, workload, shop, network, redis, faults } = scenario;
  const fields = Object.entries({
    ...scenario,
    seed: seed === DEFAULTS.seed ? undefined : seed,
    // The preset is what a scenario is about, so it is named even when it is the default.
    lock: { preset: lock.preset, ...unlike(DEFAULTS.lock, lock) },
    workload: unlike(DEFAULTS.workload, workload),
    shop: unlike(DEFAULTS.shop, shop),
    network: unlike(DEFAULTS.network, network),
    redis: unlike(DEFAULTS.redis, redis),
    faults: faults.length > 0 ? faults.map(brief) : undefined,
  });
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined)) as ScenarioFile;
}
