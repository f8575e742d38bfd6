import type { ScriptName } from "../../names";
import type { Scenario } from "../../scenario/schema";
import { LUA } from "../../servers/lua/machine";
import { scriptStop } from "../../servers/lua/stop";
import { labelled } from ".";

/** Throws a `ScriptStop` for the first of a scenario's own scripts that does not compile, sent or not. */
export function compileScripts({ scripts = {} }: Pick<Scenario, "scripts">): void {
  for (const [name, source] of Object.entries(scripts) as [ScriptName, string | undefined][]) {
    if (source === undefined) continue;
    // Redis reads flags from such a line, which is not Lua.
    if (source.startsWith("#!")) throw scriptStop({ why: "unmodelled", feature: "#!lua", line: 1 }, name);
    LUA.compile(labelled(name, source), name);
  }
}
