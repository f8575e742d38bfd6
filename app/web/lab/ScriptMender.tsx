import type { ReactNode } from "react";
import type { ScriptName } from "../../../sim/names";
import type { Scenario } from "../../../sim/scenario/schema";
import { withScript } from "../../../sim/scenario/with-script";
import { t } from "../../words";
import "../../words/code";
import { luaDrafts, setLuaDraft } from "../code-panel/lua-drafts";
import { Button } from "../ui/Button";
import { CodeEditor } from "../ui/code-editor/CodeEditor";
import { LUA, stopComplaints } from "../ui/code-editor/lua";
import { useWordedMemo } from "../ui/use-language";
import { noteLineage } from "./lineage";
import type { ScriptTrouble } from "./script-trouble";
import type { LabStore } from "./store";

/** The script that keeps a file or a link from opening, in an editor. With no run, it has no Lua tab. */
export default function ScriptMender({
  lab,
  trouble: { stop, attempt, sources },
}: {
  readonly lab: LabStore;
  readonly trouble: ScriptTrouble;
}): ReactNode {
  const { setup, lineage } = attempt;
  const name = stop.script as ScriptName;
  const source = sources[0] as string;
  const text = luaDrafts.use(lineage)?.[name] ?? source;
  const isUnchanged = text === source;
  const complaints = useWordedMemo(() => (isUnchanged ? stopComplaints(stop) : []), [isUnchanged, stop]);

  function open(mended: string | null): void {
    const mend = (scenario: Scenario): Scenario =>
      scenario.scripts?.[name] === source ? withScript(scenario, name, mended) : scenario;
    const { scenario, rival } = setup;
    const next = {
      ...setup,
      scenario: mend(scenario),
      rival: rival?.kind === "fork" ? { ...rival, scenario: mend(rival.scenario) } : rival,
    };
    if (mended === null) setLuaDraft(lineage, name, undefined);
    noteLineage(next, lineage);
    const { show, isVerdictHidden } = lab.getState();
    void show(next, isVerdictHidden);
  }

  return (
    <div className="card script-mender">
      <p className="hint">{t(isUnchanged ? "code.lua.mend" : "code.lua.mending")}</p>
      <CodeEditor
        value={text}
        label={t("code.lua.editor", { name })}
        language={LUA}
        diagnostics={complaints}
        onChange={(typed) => setLuaDraft(lineage, name, typed)}
        onSubmit={() => open(text)}
      />
      <div className="actions">
        <Button className="primary" title={t("code.lua.runKeys")} onClick={() => open(text)}>
          {t("code.lua.run")}
        </Button>
        {isUnchanged ? (
          <Button onClick={() => open(null)}>{t("code.lua.useBundled")}</Button>
        ) : (
          <Button onClick={() => setLuaDraft(lineage, name, undefined)}>{t("code.lua.discard")}</Button>
        )}
      </div>
    </div>
  );
}
