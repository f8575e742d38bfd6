import { type ReactNode, useEffect, useMemo, useState } from "react";
import type { ScriptReport } from "../../../sim/analysis/script-reports";
import type { ScriptName } from "../../../sim/scenario/names";
import { t } from "../../words";
import { scriptBehind, shownScript } from "../../words/comments";
import { CodeEditor } from "../editor/CodeEditor";
import { LUA } from "../editor/lua";

/** Typing that has not run yet. It lapses if the script changes under it, as by an undo. */
export type Drafts = Partial<Record<ScriptName, { readonly from: string; readonly text: string }>>;

interface Props {
  readonly scripts: readonly ScriptReport[];
  readonly hidesFuture?: boolean;
  readonly drafts: Drafts;
  readonly trouble?: string;
  readonly onDrafts: (drafts: Drafts) => void;
  readonly onEdit: (script: ScriptName, source: string | null) => void;
}

/** The scripts that this scenario sends, one at a time, in an editor. */
export default function LuaTab({ scripts, ...rest }: Props): ReactNode {
  const [chosen, choose] = useState(() => scripts.find(({ edit }) => edit !== null)?.name);
  const script = scripts.find(({ name }) => name === chosen) ?? scripts[0];
  if (script === undefined) return <p className="hint">{t("code.lua.none")}</p>;
  return (
    <ScriptEditor script={script} {...rest}>
      <label className="field">
        <span className="unseen">{t("code.lua.script")}</span>
        <select value={script.name} onChange={({ target }) => choose(target.value as ScriptName)}>
          {scripts.map(({ name, edit }) => (
            <option key={name} value={name}>
              {edit === null ? name : t("code.lua.edited", { name })}
            </option>
          ))}
        </select>
      </label>
    </ScriptEditor>
  );
}

type EditorProps = Omit<Props, "scripts"> & { readonly script: ScriptReport; readonly children: ReactNode };

function ScriptEditor(props: EditorProps): ReactNode {
  const { script, hidesFuture, drafts, trouble, onDrafts, onEdit, children } = props;
  const { name, original, edit, calls } = script;
  const firstFailure = hidesFuture ? null : script.firstFailure;
  const running = edit ?? original;
  const draft = drafts[name];
  const text = draft?.from === running ? draft.text : running;
  const isDraft = text !== running;

  useEffect(() => {
    if (draft !== undefined && draft.from !== running) onDrafts({ ...drafts, [name]: undefined });
  });

  const diagnostics = useMemo(
    () =>
      firstFailure === null || isDraft ? [] : [{ line: firstFailure.line, message: firstFailure.reply }],
    [firstFailure, isDraft],
  );
  const run = (): void => onEdit(name, text === original ? null : text);
  function restore(): void {
    onDrafts({ ...drafts, [name]: undefined });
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
        onChange={(typed) => onDrafts({ ...drafts, [name]: { from: running, text: scriptBehind(typed) } })}
        onSubmit={run}
      />
      {isDraft && trouble && <p className="script-failures inked tone-bad">{trouble}</p>}
      <div className="code-bar">
        <button type="button" className="button" aria-disabled={edit === null && !isDraft} onClick={restore}>
          {t("code.lua.restore")}
        </button>
        <button
          type="button"
          className="button primary"
          aria-disabled={!isDraft}
          title={t("code.lua.runKeys")}
          onClick={run}
        >
          {t("code.lua.run")}
        </button>
      </div>
    </>
  );
}
