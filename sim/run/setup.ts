import type { Deploy } from "../clients/client";
import type { Profile } from "../clients/locks/program/profile";
import { presetClients } from "../clients/preset";
import { compileScripts } from "../clients/scripts/compile";
import type { Edits } from "../clients/scripts/script-book";
import { labelledEditsOf } from "../clients/scripts/used";
import { workloadOf } from "../clients/workloads";
import { type RosterEntry, rosterOf } from "../scenario/roster";
import type { Scenario } from "../scenario/schema";
import type { Header } from "../trace/header";
import { headerOf } from "./header";

/** What follows from a scenario whatever its faults, so that a search works it out once for many runs. */
export interface Setup {
  readonly scenario: Omit<Scenario, "faults">;
  readonly header: Omit<Header, "faults">;
  readonly roster: readonly RosterEntry[];
  readonly deploy: Deploy;
  readonly edits: Edits | null;
  readonly profile: Profile | undefined;
}

/** Takes the scenario as it is applied. */
export function setupOf(applied: Scenario, profile?: Profile): Setup {
  const ttlMs = profile?.ttlMs;
  const scenario = ttlMs === undefined ? applied : { ...applied, lock: { ...applied.lock, ttlMs } };
  compileScripts(scenario);
  return {
    scenario,
    header: headerOf(scenario, profile),
    profile,
    roster: rosterOf(scenario),
    deploy: presetClients(scenario, workloadOf(scenario)),
    edits: labelledEditsOf(scenario),
  };
}
