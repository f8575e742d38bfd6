import { type Fault, subjectOf } from "../../../../sim/faults";
import type { Trigger } from "../../../../sim/faults/trigger";
import type { RunView } from "../../../../sim/playback/playback";
import { rosterOf } from "../../../../sim/scenario/roster";
import type { Band } from "../../../../sim/story/fault-tracks";
import type { Reached } from "../../../../sim/story/milestones";
import { retimed, triggerOf } from "../new-fault";
import { tiedTo } from "./offers";
import { movedTo } from "./reshape";

// To the right of a fault, the picture shows that fault's own effects, which move with it: a buyer who is still
// inside after a 3 s pause would, with the pause dropped at that time, be long gone. So a place there is looked up
// in the run without the fault, by how far the fault's buyer has got.

/** Where one fault of a run can be dropped, and what then sets it off. */
export interface Landing {
  /** The milestones that stay in their place when the fault is tied to them. */
  readonly anchors: readonly Reached[];
  triggerAt(atMs: number): Trigger;
}

/** The buyer that a fault hits or, for a server's fault, the one that sets it off. */
function buyerOf({ scenario }: RunView, fault: Fault): string | undefined {
  const subject = subjectOf(fault);
  return (
    rosterOf(scenario).find(({ id, service }) => id === subject || service === subject)?.id ??
    fault.when?.client
  );
}

const twinIn = (milestones: readonly Reached[], { client, milestone }: Reached): Reached | undefined =>
  milestones.find((each) => each.client === client && each.milestone === milestone);

/** `unfaulted` are the milestones of the run without this fault. */
export function landingOf(run: RunView, band: Band, unfaulted: readonly Reached[]): Landing {
  const { fault } = band;
  const buyer = buyerOf(run, fault);
  const shown = run.story.milestones.filter(({ client }) => client === buyer);
  const real = unfaulted.filter(({ client }) => client === buyer);

  /** Null where the clock serves: the buyer is as far along without the fault, or goes no further with it. */
  function byProgress(atMs: number): Fault | null {
    const ahead = shown.find((each) => each.atMs >= atMs);
    if (atMs <= band.fromMs || ahead === undefined) return null;
    const passed = shown
      .filter((each) => each.atMs < atMs)
      .flatMap((each) => twinIn(real, each) ?? [])
      .at(-1);
    const next = real[passed ? real.indexOf(passed) + 1 : 0];
    const firstMs = passed?.atMs ?? band.fromMs;
    if (atMs > firstMs && atMs <= (next?.atMs ?? Infinity)) return null;
    // Time under the band is no progress, so a place there is as late as this stretch of the request allows.
    const leadMs = atMs < band.toMs ? 1 : Math.max(1, ahead.atMs - atMs);
    const realMs = next ? Math.max(firstMs, next.atMs - leadMs) : firstMs;
    return movedTo(retimed(fault, passed ? tiedTo(passed) : { atMs: 0 }), realMs, firstMs);
  }

  return {
    anchors: run.story.milestones.filter((each) => {
      const twin = twinIn(unfaulted, each);
      return each.client === buyer ? twin : twin?.atMs === each.atMs && byProgress(each.atMs) === null;
    }),
    triggerAt(exactMs) {
      const atMs = Math.round(exactMs);
      return triggerOf(byProgress(atMs) ?? movedTo(fault, atMs, band.fromMs - (fault.when?.afterMs ?? 0)));
    },
  };
}
