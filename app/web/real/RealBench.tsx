import { type ReactNode, useLayoutEffect, useState } from "react";
import { useStore } from "zustand";
import { REAL_LIMITS } from "../../../sim/real/limits";
import type { Scenario } from "../../../sim/scenario/schema";
import "../../words/editor";
import { t } from "../../words";
import { describeAddress, describeDrift, describeReplies, describeVerdicts } from "../../words/real";
import { sentenceGap } from "../../words/spacing";
import type { LabStore, Shown } from "../lab/store";
import { Timeline } from "../timeline/Timeline";
import { Button } from "../ui/Button";
import { Featured } from "../ui/featured";
import { Sentence } from "../ui/Sentence";
import { chooseReal, chooseSimulated, useMode } from "./mode";
import "./real.css";
import { useRealRun } from "./use-real-run";
import type { Finished, Progress } from "./worker";

interface Props {
  readonly lab: LabStore;
  /** The workbench, which shows whatever playback the lab has. */
  readonly children: ReactNode;
}

/** One real run of the scenario on screen: live while it lasts, and then on the workbench like any other. */
export default function RealBench({ lab, children }: Props): ReactNode {
  // Not even the code of a run beside it goes any further.
  const [scenario] = useState(() => ({
    ...(lab.getState().shown as Shown).setup.scenario,
    program: undefined,
  }));
  if (scenario.lock.preset !== "program")
    return (
      <RealRun lab={lab} scenario={scenario}>
        {children}
      </RealRun>
    );
  return (
    <>
      <Failure message={t("editor.real")} address={null}>
        {" "}
        <code className="in-prose">lockstep run scenario.json --program lock.ts --real</code>
      </Failure>
      {children}
    </>
  );
}

function RealRun({ lab, scenario, children }: Props & { readonly scenario: Scenario }): ReactNode {
  const state = useRealRun(scenario);

  if (state.phase === "running") return <Live {...state} />;
  return (
    <>
      {state.phase === "failed" ? (
        <Failure message={state.describe()} address={state.address} />
      ) : (
        <Result lab={lab} finished={state.finished} address={state.address} />
      )}
      {children}
    </>
  );
}

const ignoreSeek = (): void => {};

/** Each phase has buttons of its own. When the one in focus goes with its phase, the next takes over. */
function inheritFocus(button: HTMLButtonElement | null): void {
  if (document.activeElement === document.body) button?.focus({ preventScroll: true });
}

type Place = Pick<Progress, "address">;

const sentenceOn = (address: Place["address"]): string =>
  address === null ? "" : sentenceGap() + describeAddress(address);

function Live({ playback, tries, address }: Progress): ReactNode {
  return (
    <>
      <div className="card notice real-status tone-unsure">
        <p role="status">
          {t(playback === null ? "real.page.starting" : "real.page.running")}
          {tries > 1 && sentenceGap() + t("real.page.repeating", { tries, most: REAL_LIMITS.tries })}
          {sentenceOn(address)}
        </p>
        <Button ref={inheritFocus} onClick={chooseSimulated}>
          {t("page.cancel")}
        </Button>
      </div>
      {playback && (
        <Featured value={playback.featured}>
          <div className="picture real-live stack">
            <Timeline playback={playback} cursor={playback.stops.length - 1} onSeek={ignoreSeek} />
          </div>
        </Featured>
      )}
    </>
  );
}

function Failure({
  message,
  address,
  children,
}: Place & { readonly message: string; readonly children?: ReactNode }): ReactNode {
  // The run below the message is the simulated one, and the switch must say so.
  useLayoutEffect(() => useMode.setState({ isReal: false }), []);
  return (
    <div className="card notice real-status tone-unsure">
      <p role="alert">
        {address !== null && describeAddress(address) + sentenceGap()}
        {message}
        {children}
      </p>
      <Button ref={inheritFocus} onClick={chooseSimulated}>
        {t("page.dismiss")}
      </Button>
    </div>
  );
}

function Result({
  lab,
  finished,
  address,
}: Place & { readonly lab: LabStore; readonly finished: Finished }): ReactNode {
  const { agreement, software, driftMs } = finished;
  const [isBeside, setBeside] = useState(false);
  const playback = isBeside ? finished.beside : finished.alone;
  const hasRival = useStore(lab, ({ setup }) => Boolean(setup?.rival));

  useLayoutEffect(() => {
    const simulated = lab.getState().shown as Shown;
    const shown = { ...simulated, playback };
    lab.getState().seek(0);
    lab.setState({ shown });
    return () => {
      if (lab.getState().shown !== shown) return;
      lab.getState().seek(0);
      lab.setState({ shown: simulated });
    };
  }, [lab, playback]);

  const tone = agreement.differingFields.length === 0 ? "tone-good" : "tone-bad";
  return (
    <div className={`card notice real-status ${tone}`}>
      <p role="status" data-testid="agreement">
        <b className="inked">{describeVerdicts(agreement, software)}</b>
        {sentenceGap()}
        <Sentence of={describeReplies(agreement)} />
        {driftMs > 0 && sentenceGap() + describeDrift(driftMs)}
        {hasRival && sentenceGap() + t("real.page.alone")}
        {sentenceOn(address)}
      </p>
      <div>
        <Button aria-pressed={isBeside} onClick={() => setBeside(!isBeside)}>
          {t("real.page.beside")}
        </Button>
        <Button ref={inheritFocus} onClick={chooseReal}>
          {t("real.page.again")}
        </Button>
      </div>
    </div>
  );
}
