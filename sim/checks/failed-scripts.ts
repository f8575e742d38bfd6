import type { ScriptName } from "../scenario/names";
import { isError } from "../servers/protocol";
import type { Trace } from "../trace/events";
import type { FailedScript } from "./verdict";

/** Redis ends an error that a script raised with its place. */
const PLACE = / script: \w+, on @user_script:(\d+)\.$/;

/** How Redis refuses a command. A script that hands this on from `redis.pcall` has failed all the same. */
const COMMAND_ERROR =
  /^(WRONGTYPE|ERR (Unknown Redis command|This Redis command|Lua redis lib|Please specify|[Ww]rong number of arg|syntax error|invalid expire time|Invalid condition|Key should be|(hash )?value is |(increment or )?decrement would))/;

/** The scripts that ended in an error that they did not make on purpose, in the order of their first. */
export function failedScripts(
  trace: Pick<Trace, "forEachEvent">,
  nameOf: (source: string) => ScriptName | undefined,
): FailedScript[] {
  const failed = new Map<ScriptName, FailedScript>();
  const underWay = new Map<number, { readonly source: string; readonly client: string }>();
  trace.forEachEvent((event) => {
    if (event.kind === "send" && event.command[0] === "EVAL")
      underWay.set(event.index, { source: event.command[1] as string, client: event.client });
    if (event.kind !== "execute") return;
    const call = underWay.get(event.call);
    underWay.delete(event.call);
    const reply = isError(event.reply) ? event.reply.error : "";
    const line = PLACE.exec(reply)?.[1];
    if (call === undefined || (line === undefined && !COMMAND_ERROR.test(reply))) return;
    const script = nameOf(call.source) as ScriptName;
    const first = {
      script,
      failures: 0,
      event: event.index,
      client: call.client,
      line: line === undefined ? null : Number(line),
      reply,
    };
    const earlier = failed.get(script) ?? first;
    failed.set(script, { ...earlier, failures: earlier.failures + 1 });
  });
  return [...failed.values()];
}

/** An error reply without the script's hash and line. */
export const withoutPlace = (reply: string): string => reply.replace(PLACE, "");
