import type { ScriptName } from "../names";
import type { EventOf, Trace } from "../trace/events";
import { hasEdits, scriptOf } from "../trace/header";
import { isError } from "../trace/protocol";
import type { FailedScript } from "./verdict";

/** Redis ends an error that a script raised with its place. */
const PLACE = / script: \w+, on @user_script:(\d+)\.$/;

/** How Redis refuses a command. A script that hands this on from `redis.pcall` has failed all the same. */
const COMMAND_ERROR =
  /^(WRONGTYPE|ERR (Unknown Redis command|This Redis command|Lua redis lib|Please specify|[Ww]rong number of arg|syntax error|invalid expire time|Invalid condition|Key should be|(hash )?value is |(increment or )?decrement would))/;

/** The scripts that ended in an error that they did not make on purpose, in the order of their first. */
export function failedScripts(trace: Trace): FailedScript[] {
  // The bundled scripts do not fail, so a run without edits need not keep its messages.
  if (!hasEdits(trace.header)) return [];
  const failed = new Map<ScriptName, FailedScript>();
  for (const event of trace) {
    if (event.kind !== "execute" || !isError(event.reply)) continue;
    const reply = event.reply.error;
    const line = PLACE.exec(reply)?.[1];
    const { client, command } = trace.at(event.call) as EventOf<"send">;
    const script = scriptOf(trace.header, command)?.name;
    if (script === undefined || (line === undefined && !COMMAND_ERROR.test(reply))) continue;
    const first = {
      script,
      failures: 0,
      event: event.index,
      client,
      line: line === undefined ? null : Number(line),
      reply,
    };
    const earlier = failed.get(script) ?? first;
    failed.set(script, { ...earlier, failures: earlier.failures + 1 });
  }
  return [...failed.values()];
}

/** An error reply without the script's hash and line. */
export const withoutPlace = (reply: string): string => reply.replace(PLACE, "");
