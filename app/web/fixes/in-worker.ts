import type { Remote } from "comlink";
import { Thread } from "../../pool/thread";
import { spawnFrom } from "../engine/spawn";
import type { FixesApi } from "./worker";
import workerUrl from "./worker?worker&url";

/** Does a job in a thread of its own, so that editing and stepping go on meanwhile. Aborted, it never settles. */
export function inWorker<Result>(
  signal: AbortSignal,
  job: (remote: Remote<FixesApi>) => Promise<Result>,
): Promise<Result> {
  const thread = new Thread<FixesApi>(spawnFrom(workerUrl));
  signal.addEventListener("abort", () => thread.end());
  return thread.call(job).finally(() => thread.end());
}
