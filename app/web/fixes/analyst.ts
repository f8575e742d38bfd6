import type { Remote } from "comlink";
import { Thread } from "../../pool/thread";
import { spawnFrom } from "../engine/spawn";
import type { AnalystApi } from "./worker";
import workerUrl from "./worker?worker&url";

/** Does a job in a thread of its own, so that editing and stepping go on meanwhile. Aborted, it never settles. */
export function withAnalyst<Result>(
  signal: AbortSignal,
  job: (analyst: Remote<AnalystApi>) => Promise<Result>,
): Promise<Result> {
  const thread = new Thread<AnalystApi>(spawnFrom(workerUrl));
  signal.addEventListener("abort", () => thread.end());
  return thread.call(job).finally(() => thread.end());
}
