import { expose } from "comlink";
import { StateLog } from "../../../sim/clients/machines/state-log";
import type { ObservedRun } from "../../../sim/playback/code-view";
import type { Playback } from "../../../sim/playback/playback";
import { type Agreement, agreementOf } from "../../../sim/real/agreement";
import type { Obstacle } from "../../../sim/real/obstacle";
import type { ProxyLine } from "../../../sim/real/protocol";
import { type RealRun, runForReal, untilInTime } from "../../../sim/real/run";
import type { Scenario } from "../../../sim/scenario/schema";
import type { Trace } from "../../../sim/trace/events";
import { LOOPBACK } from "../../proxy/address";
import { realClock } from "../../proxy/clock";
import { dialProxy } from "../../proxy/socket-line";
import { livePlayback, playbacksOf } from "./playbacks";

export interface Finished extends Pick<RealRun, "software" | "driftMs">, ReturnType<typeof playbacksOf> {
  readonly agreement: Agreement;
}

export interface Progress {
  readonly address: ProxyLine["address"];
  readonly tries: number;
  /** Null until the servers are ready. */
  readonly playback: Playback | null;
}

/** Drawing shares this thread with the run, so a long trace is drawn less often. */
const REST_PER_DRAWING = 20;

async function dial(page: string): Promise<ProxyLine | null> {
  const folder = new URL(".", page);
  // The proxy answers on loopback alone, so any other host is not even asked.
  if (![LOOPBACK, "localhost"].includes(folder.hostname)) return null;
  return dialProxy(folder.href.slice(0, -1), (url, secret) => new WebSocket(url, secret));
}

async function run(
  scenario: Scenario,
  page: string,
  report: (progress: Progress) => void,
): Promise<Finished | Obstacle> {
  const result = await untilInTime(async (tries) => {
    const line = await dial(page);
    if (line === null) return { code: "no-proxy" };
    const show = (playback: Playback | null): void => void report({ address: line.address, tries, playback });
    show(null);

    let nextDrawingMs = 0;
    function onProgress(trace: Trace, atMs: number): void {
      const startMs = realClock.nowMs();
      if (startMs < nextDrawingMs) return;
      show(livePlayback(scenario, trace, atMs));
      nextDrawingMs = startMs + REST_PER_DRAWING * (realClock.nowMs() - startMs);
    }
    const states = new StateLog();
    const { interpreter } = states;
    const outcome = await runForReal(scenario, { line, clock: realClock, onProgress, interpreter });
    if ("code" in outcome) return outcome;
    const real: ObservedRun = { ...outcome.real, states };
    return { ...outcome, real };
  });
  if ("code" in result) return result;
  const { software, driftMs } = result;
  return { software, driftMs, agreement: agreementOf(result), ...playbacksOf(result) };
}

export type RunForReal = typeof run;

expose(run);
