// Faults that several lessons share, so that a fix meets the very fault that broke the lock before it.
import type { Milestone } from "../../sim/names";
import type { Scene } from "./lesson";

type Setting = Scene["scenario"];
type Faults = NonNullable<Setting["faults"]>;

/** The trigger for a fault that strikes when A reaches a milestone. */
export const whenA = (reaches: Milestone): Pick<Faults[number], "when"> => ({
  when: { client: "A", reaches },
});

export const EXCEPTION: Faults = [{ type: "throw", target: "A", ...whenA("read") }];

export const crashOfA = (reaches: Milestone): Faults => [{ type: "crash", target: "A", ...whenA(reaches) }];

export const pauseOfA = (reaches: Milestone, durationMs: number): Faults => [
  { type: "pause", target: "A", durationMs, ...whenA(reaches) },
];

export const GC_PAUSE = pauseOfA("read", 3000);

export const SLOW_WORK: Setting = {
  clients: [
    { id: "A", workMs: 1400 },
    { id: "B", startMs: 60 },
  ],
};

/** C comes while B is inside, and gets in only if B's lock is taken from it. */
export const THREE_BUYERS: Setting = {
  clients: [{ id: "A" }, { id: "B", startMs: 60 }, { id: "C", startMs: 1300 }],
  shop: { stock: 3, workMs: 700 },
};

export const FAILOVER: Setting = {
  shop: { workMs: 800 },
  redis: { replicas: 1 },
  faults: [{ type: "crash", target: "m1", ...whenA("acquired") }],
};
