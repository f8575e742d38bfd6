import { LIMITS } from "../scenario/limits";
import { rosterOf } from "../scenario/roster";
import type { Program, Scenario } from "../scenario/schema";
import { findLoaded, keepLoaded } from "./loaded";
import { programStop } from "./stop";

/** A search adds later requests, each on a service of its own. */
const SPARE_SERVICES = 2;

const serviceCountOf = (scenario: Scenario): number =>
  new Set(rosterOf(scenario).map(({ service }) => service)).size;

/** One at a time, so that none is opened twice, or let go before whoever asked for it has had a turn. */
let lastLoading = Promise.resolve();

async function load(program: Program, services: number, spare: number): Promise<void> {
  const open = findLoaded(program);
  if (open !== undefined && open.vms.length >= services + spare) return keepLoaded(program, open);
  const { openProgram } = await import("./open-program");
  keepLoaded(program, await openProgram(program, services + SPARE_SERVICES));
}

/**
 * Lets this thread run the scenario, and its variants with up to `spare` more services. It does nothing for a preset,
 * and next to nothing for a program that is loaded. Rejects with a `ProgramStop`.
 */
export async function loadProgram(scenario: Scenario, spare: 0 | 2 = SPARE_SERVICES): Promise<void> {
  const { lock, program } = scenario;
  if (lock.preset !== "program") return;
  if (program === undefined) throw programStop({ why: "no-program" });
  const services = serviceCountOf(scenario);
  if (services > LIMITS.programServices)
    throw programStop({ why: "limit", limit: "services", maximum: LIMITS.programServices });

  const loading = lastLoading.then(() => load(program, services, spare));
  lastLoading = loading.catch(() => {});
  return loading;
}
