import type { ReactNode } from "react";
import type { ScriptName } from "../../../sim/names";
import type { RunView } from "../../../sim/playback/playback";
import type { ScriptStop } from "../../../sim/servers/lua/stop";
import { t } from "../../words";
import "../../words/code";
import { describeStop } from "../../words/scripts";
import { CodeEditor } from "../ui/code-editor/CodeEditor";
import { failureComplaints, LUA } from "../ui/code-editor/lua";
import { useWordedMemo } from "../ui/use-language";

interface Props {
  readonly name: ScriptName;
  readonly text: string;
  /** A run of this very text, whose first error is marked. */
  readonly run?: RunView;
  /** Why this very text gave no run. */
  readonly stop?: ScriptStop;
  readonly onChange: (text: string) => void;
  readonly onSubmit: () => void;
}

export default function ScriptField({ name, text, run, stop, ...handlers }: Props): ReactNode {
  const failure = run?.code.scripts.find((script) => script.name === name)?.firstFailure;
  const diagnostics = useWordedMemo(() => {
    if (stop && stop.why !== "limit") return [{ line: stop.line ?? 1, message: describeStop(stop) }];
    return failureComplaints(failure);
  }, [failure, stop]);
  return (
    <CodeEditor
      value={text}
      label={t("code.lua.editor", { name })}
      language={LUA}
      diagnostics={diagnostics}
      {...handlers}
    />
  );
}
