import { type Command, isError, type Reply, sizeOf } from "../../trace/protocol";
import { stepsSoFar } from "./budget";
import { LUA_LIMITS } from "./limits";
import type { ScriptHost, ScriptRunner } from "./machine";
import { isScriptStop, pastLimit, scriptStop } from "./stop";

/** Entering the VM, and the instructions that end before its hook has counted them. */
const STEPS_PER_SCRIPT = 100;
const STEPS_PER_WORD = 4;
const LIST_ITEMS_PER_STEP = 8;

/** Runs all the scripts of one simulation against one allowance. */
export class RunMeter implements ScriptRunner {
  private stepsLeft: number = LUA_LIMITS.runSteps;

  constructor(
    private readonly lua: ScriptRunner,
    private readonly nameOf: (source: string) => string | undefined,
  ) {}

  run(command: Command, host: ScriptHost): Reply {
    const source = command[1] as string;
    const stepsBefore = stepsSoFar();
    try {
      const reply = this.lua.run(command, {
        callFromScript: (call) => {
          this.chargeOutput(call);
          return host.callFromScript(call);
        },
      });
      // A failure hashes the source.
      const failure = isError(reply) ? source.length : 0;
      const lists = (host.listWork ?? 0) / LIST_ITEMS_PER_STEP;
      this.charge(STEPS_PER_SCRIPT + stepsSoFar() - stepsBefore + lists + failure);
      this.chargeOutput(reply);
      return reply;
    } catch (error) {
      throw isScriptStop(error) ? scriptStop(error, this.nameOf(source)) : error;
    }
  }

  /** A step for each character, since what leaves Lua stays in a keyspace or the trace. */
  private chargeOutput(output: Reply): void {
    const steps = sizeOf(output, STEPS_PER_WORD);
    if (steps > LUA_LIMITS.outputLength) throw pastLimit("outputLength");
    this.charge(steps);
  }

  private charge(steps: number): void {
    this.stepsLeft -= steps;
    if (this.stepsLeft < 0) throw pastLimit("runSteps");
  }
}
