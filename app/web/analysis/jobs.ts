import { createStore, type StoreApi } from "zustand/vanilla";
import { Pool } from "../../pool/pool";
import { spawnFrom } from "../engine/spawn";
import workerUrl from "./worker?worker&url";

/** Long work that a page has asked for. */
export type Job<Asked, Progress, Result> = { readonly asked: Asked; readonly progress: Progress | null } & (
  | { readonly state: "running" }
  | { readonly state: "cancelled" }
  | { readonly state: "failed"; readonly thrown: unknown }
  | { readonly state: "done"; readonly result: Result }
);

export interface Jobs<Asked, Progress, Result> {
  /** The latest. */
  readonly job: Job<Asked, Progress, Result> | null;
  /** Ends any job under way. */
  start(asked: Asked): void;
  cancel(): void;
}

const REDRAW_MS = 100;

/** Runs one job at a time. Kept outside its page, a store lets the job and its result outlast a visit to the Lab. */
export function createJobs<Asked, Progress, Result>(
  work: (pool: Pool, asked: Asked, onProgress: (progress: Progress) => void) => Promise<Result>,
): StoreApi<Jobs<Asked, Progress, Result>> {
  type Ending =
    { state: "cancelled" } | { state: "failed"; thrown: unknown } | { state: "done"; result: Result };
  const pool = new Pool({ size: navigator.hardwareConcurrency, spawn: spawnFrom(workerUrl) });
  /** Ends the job under way, if there is one. */
  let end: ((ending: Ending) => void) | undefined;

  return createStore((set, get) => ({
    job: null,

    start(asked) {
      get().cancel();
      let progress: Progress | null = null;
      const redraw = (): void => {
        if (progress !== get().job?.progress) set({ job: { asked, progress, state: "running" } });
      };
      const timer = setInterval(redraw, REDRAW_MS);
      const endThis = (ending: Ending): void => {
        if (end !== endThis) return;
        end = undefined;
        clearInterval(timer);
        pool.close(1);
        set({ job: { asked, progress, ...ending } });
      };
      end = endThis;
      set({ job: { asked, progress, state: "running" } });
      work(pool, asked, (latest) => {
        progress = latest;
      }).then(
        (result) => endThis({ state: "done", result }),
        (thrown) => endThis({ state: "failed", thrown }),
      );
    },

    cancel: () => end?.({ state: "cancelled" }),
  }));
}
