import { type Endpoint, expose } from "comlink";
import { isScriptStop } from "../../sim/servers/lua/stop";
import { perform, type TaskName } from "./tasks";

/**
 * The worker's side of a pool. Progress goes as a bare number beside comlink's messages, which ignores it:
 * on the same port it cannot arrive after its task's result.
 */
export function serve(endpoint: Endpoint): void {
  expose(
    (name: TaskName, input: unknown) =>
      perform(name, input, (count) => endpoint.postMessage(count)).catch((error) => {
        // Of an Error, only the message would reach the pool.
        throw isScriptStop(error) ? { ...error } : error;
      }),
    endpoint,
  );
}
