import { exploring } from "../../sim/search/break/explore";
import type { Executor } from "../../sim/search/break/search";
import { shrinking } from "../../sim/search/break/shrink";
import type { Work } from "../../sim/search/break/work";

/** A few milliseconds' work. */
const EVENTS_PER_TURN = 2500;

/** Waits for a message, since a timer is slowed in a hidden tab and never fires under a test's fake clock. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Does one search's work in this thread, and lets the event loop turn between runs. */
export function takingTurns(beforeRun = (): void => {}): Executor {
  let events = 0;
  async function finishInTurns<Result>(work: Work<Result>): Promise<Result> {
    for (;;) {
      beforeRun();
      const step = work.next();
      if (step.done) return step.value;
      events += step.value;
      if (events < EVENTS_PER_TURN) continue;
      events = 0;
      await nextTurn();
    }
  }
  return {
    concurrency: 1,
    explore: (job) => finishInTurns(exploring(job)),
    shrink: (scenario, goal) => finishInTurns(shrinking(scenario, goal)),
  };
}
