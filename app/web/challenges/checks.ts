import type { SearchProgress } from "../../../sim/search/break/search";
import type { RepairChallenge } from "../../course/challenges/challenge";
import type { Repair } from "../../course/challenges/repair";
import { judgeRepair, type RepairRuling } from "../../course/challenges/repair-judge";
import { searchOn } from "../../pool/analyses";
import { createJobs, type Job } from "../analysis/jobs";
import { useProgress } from "../learn/progress";

interface Entry {
  readonly challenge: RepairChallenge;
  readonly repair: Repair;
}

export type Check = Job<Entry, SearchProgress, RepairRuling>;

/** The latest check of a repair. */
export const checks = createJobs<Entry, SearchProgress, RepairRuling>(
  (pool, { challenge, repair }, onProgress) =>
    judgeRepair(challenge, repair, {
      verdictOf: (scenario) => pool.run("verdict", scenario),
      search: (request) => searchOn(pool, request, onProgress),
    }),
);

// A win counts even if the learner has gone to another page in the meantime.
checks.subscribe(({ job }) => {
  if (job?.state === "done" && job.result.outcome === "won")
    useProgress.getState().win(job.asked.challenge.id);
});
