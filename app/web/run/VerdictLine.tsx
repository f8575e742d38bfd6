import { memo, type ReactNode } from "react";
import { WORST_FIRST } from "../../../sim/names";
import type { RunView } from "../../../sim/playback/playback";
import { headlineOf } from "../../view/headline";
import { notesOn } from "../../words/notes";
import { Sentences } from "../ui/Sentence";
import { useLanguage } from "../ui/use-language";
import { Causes } from "./Causes";
import "./run.css";

interface Props {
  readonly run: RunView;
  /** Tells the run from the one beside it. */
  readonly name?: string;
  readonly onSeek: (run: RunView, event: number) => void;
  /** What can be done about a violation. */
  readonly actions?: ReactNode;
}

/** The worst that happened, the chain of causes behind it, and whatever limits the verdict. */
export const VerdictLine = memo(function VerdictLine({ run, name, onSeek, actions }: Props): ReactNode {
  useLanguage();
  const { findings } = run;
  const worst = WORST_FIRST.flatMap((kind) => findings.filter(({ violation }) => violation.kind === kind))[0];
  const { tone, sign, headline } = headlineOf(run);
  return (
    <div className={`verdict ${tone}`} data-testid="verdict">
      {name && <span className="side">{name}</span>}
      <h2 className="inked" tabIndex={-1}>
        <span aria-hidden="true">{sign} </span>
        {headline}
      </h2>
      <Causes causes={worst?.causes ?? []} onSeek={(event) => onSeek(run, event)} />
      {worst && actions}
      <Sentences of={notesOn(run)} className="note" />
    </div>
  );
});
