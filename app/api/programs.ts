import { loadSandbox, programOf } from "../../sim/sandbox/load";
import { findLoaded, keepLoaded } from "../../sim/sandbox/loaded";
import { programStop } from "../../sim/sandbox/stop";
import type { Sandbox } from "../../sim/sandbox/vm";
import type { Program, Scenario } from "../../sim/scenario/schema";
import { withWords } from "../words/i18n";

/** The engine keeps only the last few programs. One that the caller still has must run all the same. */
const held = new WeakMap<Program, { readonly program: Program; readonly sandbox: Sandbox }>();

/** `source` is a path, or a scenario that has been accepted. */
export async function withProgramInside(source: string | Scenario, program?: string): Promise<Scenario> {
  if (typeof source !== "string" && program === undefined && source.program?.file === undefined)
    return source;
  return (await withWords(import("./disk"))).readFromDisk(source, program);
}

/** Lets the scenario's program and its fix's run for as long as anyone has the scenario, whichever lock it names. */
export async function hold(scenario: Scenario): Promise<void> {
  for (const given of [scenario.program, scenario.fix?.program]) {
    if (given === undefined) continue;
    const program = structuredClone(given);
    held.set(given, { program, sandbox: await loadSandbox(program) });
  }
}

/** `given` is the caller's own object, of which the scenario has a copy. Throws a `ProgramStop`. */
export function refuseUnlessReady(scenario: Scenario, given: Program | undefined): void {
  if (scenario.lock.preset !== "program") return;
  const program = programOf(scenario);
  const kept = given && held.get(given);
  if (kept) keepLoaded(kept.program, kept.sandbox);
  if (findLoaded(program) === undefined) throw programStop({ why: "not-loaded" });
}
