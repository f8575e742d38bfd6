import { proxy } from "comlink";
import { useEffect, useState } from "react";
import type { Obstacle } from "../../../sim/real/obstacle";
import type { Scenario } from "../../../sim/scenario/schema";
import { Thread } from "../../pool/thread";
import { t } from "../../words";
import { describeObstacle } from "../../words/real";
import { spawnFrom } from "../engine/spawn";
import { isFailedDownload } from "../ui/failed-download";
import { reasonOf } from "../ui/reason";
import type { Finished, Progress, RunForReal } from "./worker";
import workerUrl from "./worker?worker&url";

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
    const thread = new Thread<RunForReal>(spawnFrom(workerUrl));
    thread
      .call<Finished | Obstacle>((run) => run(scenario, location.href, proxy(setProgress)))
      .then(
        (result) =>
          setState(
            "code" in result
              ? { phase: "failed", describe: () => describeObstacle(result) }
              : { phase: "finished", finished: result },
          ),
        (thrown) => setState({ phase: "failed", describe: () => describeCrash(thrown) }),
      );
    // That closes its socket, upon which the proxy clears the run away.
    return () => thread.end();
  }, [scenario]);

  return { ...state, ...progress };
}
