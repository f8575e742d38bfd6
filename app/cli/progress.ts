import { type Run, simulate } from "../../sim/run";
import { loadProgram } from "../../sim/sandbox/load";
import type { Scenario } from "../../sim/scenario/schema";
import { t } from "../words";
import { drawStatus } from "./terminal";

/** A command that is over sooner shows nothing. */
const QUIET_MS = 300;
const REDRAW_MS = 100;

let nextDrawMs = QUIET_MS;

/** Says how far the work is, if standard error is a terminal. Whatever is printed next takes its place. */
export function showProgress(words: () => string): void {
  const nowMs = process.uptime() * 1000;
  if (nowMs < nextDrawMs) return;
  nextDrawMs = nowMs + REDRAW_MS;
  drawStatus(words);
}

/** `task` says how far the work is that this run is a part of. */
export async function simulateInView(scenario: Scenario, task?: () => string): Promise<Run> {
  if (task) showProgress(task);
  await loadProgram(scenario);
  return simulate(scenario, {
    onProgress: (count) =>
      showProgress(() => {
        const progress = t("page.progress", { count });
        return task ? t("cli.progress.within", { task: task(), progress }) : progress;
      }),
  });
}
