import type { ScriptName } from "../../names";
import type { ScriptRunner } from "../../servers/lua/machine";
import { ReplayCache } from "../../servers/lua/replay-cache";
import { RunMeter } from "../../servers/lua/run-meter";
import type { Command } from "../../trace/protocol";
import { evalCommand, scriptNameOf, TOKEN_BLIND } from ".";

export type Edits = Readonly<Partial<Record<ScriptName, string>>>;

/** Serves every run of a preset that has no edits. */
const SHARED_CACHE = new ReplayCache({ tokenBlind: TOKEN_BLIND });
/** Assumes nothing about tokens: a foreign script may do anything with one, and is charged by its length. */
const METERED_CACHE = new ReplayCache();

/** One run's scripts: the bundled ones, with the scenario's edits in their place. */
export class ScriptBook {
  /** What the run's servers must run scripts on. */
  readonly runner: ScriptRunner;

  constructor(private readonly edits: Edits | null) {
    this.runner = edits === null ? SHARED_CACHE : new RunMeter(METERED_CACHE, scriptNameOf);
  }

  command(name: ScriptName, keys: readonly string[], args: readonly string[]): Command {
    return evalCommand(name, keys, args, this.edits?.[name]);
  }
}
