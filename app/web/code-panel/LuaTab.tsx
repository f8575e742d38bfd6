import { type ReactNode, useEffect, useState } from "react";
import type { ScriptName } from "../../../sim/names";
import type { ScriptReport } from "../../../sim/playback/script-reports";
import { t } from "../../words";
import "../../words/code";
import { scriptBehind, shownScript } from "../../words/comments";
import { describeStop } from "../../words/scripts";
import type { ScriptTrouble } from "../lab/script-trouble";
import { Button } from "../ui/Button";
import { CodeEditor } from "../ui/code-editor/CodeEditor";
import { failureComplaints, LUA, stopComplaints } from "../ui/code-editor/lua";
import { Picker } from "../ui/Picker";
import { useWordedMemo } from "../ui/use-language";
import { luaDrafts, setLuaDraft } from "./lua-drafts";

export interface LuaProps {
  /** Leaves out what the scripts did over the whole run. */
  readonly hidesFuture?: boolean;
  /** What the Lua that has not run belongs to. */
  readonly owner: string;
  readonly trouble?: ScriptTrouble;
  /** A null source goes back to the bundled script. */
  readonly onEdit: (script: ScriptName, source: string | null) => void;
}

/** The scripts that this scenario sends, one at a time, in an editor. */
export default function LuaTab({
  scripts,
  ...rest
}: LuaProps & { readonly scripts: readonly ScriptReport[] }): ReactNode {
  const drafts = luaDrafts.use(rest.owner) ?? {};
  const [chosen, choose] = useState(
    () => (scripts.find(({ name }) => name in drafts) ?? scripts.find(({ edit }) => edit !== null))?.name,
  );
  const script = scripts.find(({ name }) => name === chosen) ?? scripts[0];
  if (script === undefined) return <p className="hint">{t("code.lua.none")}</p>;
  return (
    <ScriptEditor script={script} {...rest}>
      <Picker<ScriptName> hidesLabel label={t("code.lua.script")} value={script.name} onChange={choose}>
        {scripts.map(({ name, edit }) => (
          <option key={name} value={name}>
            {edit === null && !(name in drafts) ? name : t("code.lua.edited", { name })}
          </option>
        ))}
      </Picker>
    </ScriptEditor>
  );
}

type EditorProps = LuaProps & { readonly script: ScriptReport; readonly children: ReactNode };

function ScriptEditor(props: EditorProps): ReactNode {
  const { script, hidesFuture, owner, trouble, onEdit, children } = props;
  const { name, original, edit, calls } = script;
  const firstFailure = hidesFuture ? null : script.firstFailure;
  const running = edit ?? original;
  const draft = luaDrafts.use(owner)?.[name];
  const text = draft ?? running;
  const isDraft = text !== running;
  const stop =
    trouble?.stop.script === name && trouble.sources.includes(text) && isDraft ? trouble.stop : null;

  // A draft ends only when it has run, so a run that is stopped or cancelled leaves it.
  useEffect(() => {
    if (draft === running) setLuaDraft(owner, name, undefined);
  }, [draft, running, owner, name]);

  const diagnostics = useWordedMemo(() => {
    if (stop) return stopComplaints(stop);
    return isDraft ? [] : failureComplaints(firstFailure);
  }, [stop, firstFailure, isDraft]);
  const run = (): void => onEdit(name, text === original ? null : text);
  function restore(): void {
    setLuaDraft(owner, name, undefined);
    onEdit(name, null);
  }

  return (
    <>
      <div className="code-bar">
        {children}
        <p className="hint">
          {isDraft ? t("code.lua.draft") : hidesFuture || t("code.lua.calls", { count: calls })}
        </p>
      </div>
      <CodeEditor
        key={name}
        value={shownScript(text)}
        label={t("code.lua.editor", { name })}
        language={LUA}
        diagnostics={diagnostics}
        onChange={(typed) => setLuaDraft(owner, name, scriptBehind(typed))}
        onSubmit={run}
      />
      {stop && <p className="script-failures inked tone-bad">{describeStop(stop)}</p>}
      <div className="code-bar">
        {isDraft && edit !== null ? (
          <Button onClick={() => setLuaDraft(owner, name, undefined)}>{t("code.lua.discard")}</Button>
        ) : (
          <Button aria-disabled={edit === null && !isDraft} onClick={restore}>
            {t("code.lua.restore")}
          </Button>
        )}
        <Button className="primary" aria-disabled={!isDraft} title={t("code.lua.runKeys")} onClick={run}>
          {t("code.lua.run")}
        </Button>
      </div>
    </>
  );
}
