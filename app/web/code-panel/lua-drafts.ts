import type { ScriptName } from "../../../sim/names";
import { createDrafts, isText } from "../ui/drafts";

/** The Lua of one scenario that has been typed and has not run. */
export const luaDrafts = createDrafts("lua", {
  isSound: (value): value is Partial<Record<ScriptName, string>> =>
    value instanceof Object && Object.values(value).every(isText),
});

export function setLuaDraft(owner: string, script: ScriptName, text: string | undefined): void {
  const { [script]: _, ...others } = luaDrafts.get(owner) ?? {};
  const all = text === undefined ? others : { ...others, [script]: text };
  luaDrafts.set(owner, Object.keys(all).length > 0 ? all : undefined);
}
