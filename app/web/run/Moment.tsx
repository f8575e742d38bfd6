import type { ReactNode } from "react";
import type { RunView } from "../../../sim/playback/playback";
import type { Truth } from "../../../sim/story/frames";
import type { Tone } from "../../view/tones";
import { t } from "../../words";
import { describeBelief, describeTruth } from "../../words/moment";
import type { Inspect } from "../engine/engine";
import { ClientName, Sentence } from "../ui/Sentence";
import { Commands } from "./Commands";
import { changedIf, differs } from "./changed";
import { Servers } from "./Servers";
import "./panels.css";

const TRUTH_TONES: Readonly<Record<Truth["kind"], Tone>> = {
  holds: "tone-good",
  alone: "tone-good",
  lost: "tone-bad",
  shared: "tone-bad",
  otherMutex: "tone-bad",
  unknown: "tone-unsure",
  unheld: "tone-unsure",
  leftBehind: "tone-unsure",
  free: "tone-muted",
  lockless: "tone-muted",
  heldBy: "tone-muted",
};

/** That a loss lies further back is no change. */
const timeless = (truth: Truth): Truth | string => (truth.kind === "lost" ? truth.kind : truth);

interface Props {
  readonly run: RunView;
  readonly cursor: number;
  readonly name?: string;
  /** Without it, the commands are left out. */
  readonly inspect?: Inspect;
  /** States the truth without colouring it good or bad. */
  readonly hidesVerdict?: boolean;
}

/** The state at the cursor: belief beside truth, what each server has, and the commands so far. */
export function Moment({ run, cursor, name, inspect, hidesVerdict }: Props): ReactNode {
  const frame = run.frames[cursor];
  const before = run.frames[cursor - 1];
  if (frame === undefined) return null;
  const { lockServer } = run.story;
  const time = t("time.milliseconds", { amount: frame.atMs });
  return (
    <section className="card panel moment" data-testid="moment">
      <h2>{name ? t("moment.titleOf", { time, name }) : t("moment.title", { time })}</h2>
      <table className="beliefs">
        <thead>
          <tr>
            <th scope="col" className="corner">
              <span className="unseen">{t("moment.client")}</span>
            </th>
            <th scope="col" className="belief">
              {t("moment.believes")}
            </th>
            <th scope="col">{t("moment.inTruth")}</th>
          </tr>
        </thead>
        <tbody>
          {frame.clients.map((client) => {
            const { id, halt, truth } = client;
            const was = before?.clients.find((each) => each.id === id);
            return (
              <tr key={id}>
                <th scope="row">
                  <ClientName id={id} />
                </th>
                <td {...changedIf(differs([client.phase, halt], was && [was.phase, was.halt]))}>
                  {describeBelief(client, lockServer)}
                  {halt && <span className="halt inked tone-fault"> {t(`moment.halt.${halt}`)}</span>}
                </td>
                <td {...changedIf(differs(timeless(truth), was && timeless(was.truth)))}>
                  <span className={`pill ${hidesVerdict ? "tone-text" : TRUTH_TONES[truth.kind]}`}>
                    <Sentence of={describeTruth(truth)} />
                  </span>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <h3 className="unseen">{t("moment.servers")}</h3>
      <Servers frame={frame} before={before} lockServer={lockServer} />
      {inspect && <Commands run={run} frame={frame} before={before} inspect={inspect} />}
    </section>
  );
}
