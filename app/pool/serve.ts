import { type Endpoint, expose } from "comlink";
import { isProgramStop } from "../../sim/sandbox/stop";
import type { Program } from "../../sim/scenario/schema";
import { isScriptStop } from "../../sim/servers/lua/stop";
import { scenarioIn, withProgram } from "./programs";
import { perform, type TaskName } from "./tasks";

/**
 * The worker's side of a pool. Progress goes as a bare number beside comlink's messages, which ignores it:
 * on the same port it cannot arrive after its task's result.
 */
export function serve(endpoint: Endpoint): void {
  let program: Program | undefined;
  expose((name: TaskName, sent: object, hasLastProgram: boolean) => {
    if (!hasLastProgram) program = scenarioIn(sent)?.program;
    const input = hasLastProgram ? withProgram(sent, program) : sent;
    return perform(name, input, (count) => endpoint.postMessage(count)).catch((error) => {
      // Of an Error, only the message would reach the pool.
      throw isScriptStop(error) || isProgramStop(error) ? { ...error } : error;
    });
  }, endpoint);
}
