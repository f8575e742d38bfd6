import { proxy, wrap } from "comlink";
import { useEffect, useState } from "react";
import type { Scenario } from "../../../sim/scenario/schema";
import { t } from "../../words";
import { describeObstacle } from "../../words/real";
import { isFailedDownload, onWorkerFailure } from "../ui/failed-download";
import { reasonOf } from "../ui/reason";
import type { Finished, Progress, RunForReal } from "./worker";

type Phase =
  | { readonly phase: "running" }
  | { readonly phase: "finished"; readonly finished: Finished }
  | { readonly phase: "failed"; readonly describe: () => string };

const describeCrash = (thrown: unknown): string =>
  isFailedDownload(thrown) ? reasonOf(thrown) : t("real.page.crashed", { reason: reasonOf(thrown) });

/** Runs the scenario on real Redis for as long as the component lives. */
export function useRealRun(scenario: Scenario): Phase & Progress {
  const [state, setState] = useState<Phase>({ phase: "running" });
  const [progress, setProgress] = useState<Progress>({ address: null, tries: 1, playback: null });

  useEffect(() => {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const crash = (thrown: unknown): void =>
      setState({ phase: "failed", describe: () => describeCrash(thrown) });
    onWorkerFailure(worker, crash);
    wrap<RunForReal>(worker)(
      scenario,
      location.href,
      proxy((next: Progress) => setProgress(next)),
    ).then(
      (result) =>
        setState(
          "code" in result
            ? { phase: "failed", describe: () => describeObstacle(result) }
            : { phase: "finished", finished: result },
        ),
      crash,
    );
    // That closes its socket, upon which the proxy clears the run away.
    return () => worker.terminate();
  }, [scenario]);

  return { ...state, ...progress };
}
