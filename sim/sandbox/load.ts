import { LIMITS } from "../scenario/limits";
import { serviceCountOf } from "../scenario/roster";
import type { Program, Scenario } from "../scenario/schema";
import { findLoaded, keepLoaded } from "./loaded";
import { programStop } from "./stop";
import type { Sandbox } from "./vm";

/** A search adds up to two later requests, each on a service of its own. A VM costs nothing until it is used. */
const VM_COUNT = LIMITS.programServices + 2;

/** One at a time, so that none is opened twice, or let go before whoever asked for it has had a turn. */
let lastLoading: Promise<unknown> = Promise.resolve();

export function loadSandbox(program: Program): Promise<Sandbox> {
  const loading = lastLoading.then(async () => {
    const sandbox =
      findLoaded(program) ?? (await (await import("./open-program")).openProgram(program, VM_COUNT));
    keepLoaded(program, sandbox);
    return sandbox;
  });
  lastLoading = loading.catch(() => {});
  return loading;
}

/** Of a scenario whose lock is a program. Throws a `ProgramStop` if it has none, or too many services for one. */
export function programOf(scenario: Scenario): Program {
  if (scenario.program === undefined) throw programStop({ why: "no-program" });
  if (serviceCountOf(scenario) > LIMITS.programServices)
    throw programStop({ why: "limit", limit: "services", maximum: LIMITS.programServices });
  return scenario.program;
}

/**
 * Lets this thread run the scenario, and any other with its program. It does nothing for a preset, and next to
 * nothing for a program that is loaded. Rejects with a `ProgramStop`.
 */
export async function loadProgram(scenario: Scenario): Promise<void> {
  if (scenario.lock.preset === "program") await loadSandbox(programOf(scenario));
}
