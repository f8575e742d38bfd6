import { type ReactNode, useEffect, useState } from "react";
import type { RunView } from "../../../sim/playback/playback";
import type { Finding } from "../../../sim/story/findings";
import { t } from "../../words";
import { Button } from "../ui/Button";
import "../../words/fixes";
import { duration } from "../../words/time";
import { describeViolation, violationName } from "../../words/verdict";
import { Causes } from "../run/Causes";
import { reasonOf } from "../ui/reason";
import { Sentence } from "../ui/Sentence";
import { inWorker } from "./in-worker";
import "./fixes.css";
import type { Explanation } from "./worker";

const AT_A_TIME = 10;

interface Props {
  readonly run: RunView;
  /** Only a run by itself has single events, and so a place for the cursor at each later violation. */
  readonly isAlone: boolean;
  readonly onSeek: (event: number) => void;
}

/** A run's violations, kind by kind, each with its chain of causes. */
export function Why({ run, ...rest }: Props): ReactNode {
  if (run.findings.length === 0) return <p>{t("fixes.why.nothing")}</p>;
  return run.findings.map((finding) => (
    <Kind key={finding.violation.kind} run={run} finding={finding} {...rest} />
  ));
}

interface Later {
  readonly of: Finding;
  readonly known: readonly Explanation[];
  readonly isAsking: boolean;
  readonly thrown?: unknown;
}

/** The first comes with the run. A crowd can have thousands more, so those are explained on request. */
function Kind({ run, finding, isAlone, onSeek }: Props & { readonly finding: Finding }): ReactNode {
  const [state, setState] = useState<Later | null>(null);
  const later: Later = state?.of === finding ? state : { of: finding, known: [finding], isAsking: false };
  const { known, isAsking, thrown } = later;
  const request = isAsking ? later : null;
  useEffect(() => {
    if (request === null) return;
    const job = new AbortController();
    const { of, known: before } = request;
    inWorker(job.signal, (remote) =>
      remote.explanations(run.scenario, of.violation.kind, before.length, before.length + AT_A_TIME),
    ).then(
      (more) => setState({ of, known: [...before, ...more], isAsking: false }),
      (error) => setState({ ...request, isAsking: false, thrown: error }),
    );
    return () => job.abort();
  }, [request, run.scenario]);

  const left = finding.count - known.length;
  // A run on real servers cannot be made again.
  const canAsk = left > 0 && run.source !== "real" && run.source !== "live";
  return (
    <div className="why">
      {known.map(({ violation, causes }, at) => (
        <div key={JSON.stringify(violation)} className="explanation flow" data-testid="explanation">
          <button
            type="button"
            className="pill tone-bad"
            disabled={at > 0 && !isAlone}
            onClick={() => onSeek(violation.event)}
          >
            <span aria-hidden="true">▲ </span>
            {t("fixes.why.of", { kind: violationName(violation.kind), time: duration(violation.atMs) })}
          </button>
          <p>
            <Sentence of={describeViolation(violation)} />
          </p>
          <Causes causes={causes} onSeek={at === 0 || isAlone ? onSeek : undefined} />
        </div>
      ))}
      {thrown !== undefined && <p role="alert">{t("fixes.why.failed", { reason: reasonOf(thrown) })}</p>}
      {canAsk && (
        <Button
          aria-disabled={isAsking}
          onClick={() => isAsking || setState({ of: finding, known, isAsking: true })}
        >
          {t("fixes.why.more", { count: left })}
        </Button>
      )}
    </div>
  );
}
