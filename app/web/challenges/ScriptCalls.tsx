import { type ReactNode, useEffect, useState } from "react";
import type { ScriptName } from "../../../sim/names";
import type { RunView } from "../../../sim/playback/playback";
import type { LoggedCommand } from "../../../sim/story/executed-commands";
import { t } from "../../words";
import { spellCommand, spellReply } from "../../words/redis-cli";
import { duration } from "../../words/time";
import type { LabStore } from "../lab/store";
import { ClientName } from "../ui/Sentence";

const MOST_CALLS = 8;

interface Props {
  readonly lab: LabStore;
  readonly run: RunView;
  readonly script: ScriptName;
}

const argumentsOf = ({ command }: LoggedCommand): string =>
  spellCommand(command.slice(3 + Number(command[2])));

/** What the learner's script was given and what it answered, which the timeline does not spell out. */
export function ScriptCalls({ lab, run, script }: Props): ReactNode {
  const [fetched, setFetched] = useState<{
    readonly run: RunView;
    readonly rows: readonly LoggedCommand[];
  }>();
  useEffect(() => {
    const controller = new AbortController();
    void lab
      .getState()
      .inspect(run, "commands", [0, Infinity], controller.signal)
      .then((rows) => rows && setFetched({ run, rows }));
    return () => controller.abort();
  }, [lab, run]);

  const calls = fetched?.run === run ? fetched.rows.filter((row) => row.script?.name === script) : [];
  if (calls.length === 0) return null;
  const hasArguments = calls.some((call) => argumentsOf(call) !== "");
  return (
    <table className="script-calls">
      <caption>
        {t(calls.length > MOST_CALLS ? "challenge.calls.last" : "challenge.calls.all", { most: MOST_CALLS })}
      </caption>
      <thead>
        <tr>
          <th scope="col">{t("challenge.calls.caller")}</th>
          {hasArguments && <th scope="col">ARGV</th>}
          <th scope="col">{t("challenge.calls.reply")}</th>
        </tr>
      </thead>
      <tbody>
        {calls.slice(-MOST_CALLS).map((call) => (
          <tr key={call.event}>
            <th scope="row">
              <ClientName id={call.client} /> {duration(call.atMs)}
            </th>
            {hasArguments && <td>{argumentsOf(call)}</td>}
            <td>{spellReply(call.reply)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
