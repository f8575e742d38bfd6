import type { ViolationKind } from "../names";
import type { Scenario } from "../scenario/schema";
import { harmOf } from "../scenario/workload";
import { isUnchecked, outcomeOf } from "./break/outcome";
import type { SearchRequest } from "./break/request";
import { type Executor, IN_THIS_THREAD, search } from "./break/search";
import { THREATS, type ThreatName, threatNamed } from "./matrix";

/** The violations that the business itself suffers. The others are the lock's. */
export const harmsOf = (scenario: Scenario): ViolationKind[] => [harmOf(scenario), "deadlock"];

/** What one fault can bring about. */
export interface Reach {
  readonly found: readonly ViolationKind[];
  /** False if a search that found nothing could not tell, or did not finish. */
  readonly isDecided: boolean;
  /** Whether some of a program's runs were stopped, were not judged, or let nobody in. */
  readonly isUnchecked?: boolean;
}

/** The harms that a design comes to under each threat. */
export type Exposure = Readonly<Record<ThreatName, Reach>>;

/** Far more than one fault on three buyers makes. */
const MOST_SCHEDULES = 5000;

/** Only whether there is a finding matters here, and not its story. */
const WITHOUT_SHRINKING: Executor = {
  ...IN_THIS_THREAD,
  shrink: (scenario) => ({ scenario, isSmallest: false }),
};

/** Each of the goals that one more fault of these kinds brings about. */
export async function reachOf(
  request: Pick<SearchRequest, "scenario" | "goals" | "kinds" | "aim">,
): Promise<Reach> {
  const bounded = { ...request, maxFaults: Math.min(1, request.kinds.length), maxSchedules: MOST_SCHEDULES };
  const result = await search(bounded, WITHOUT_SHRINKING);
  const outcome = outcomeOf(result);
  if (isUnchecked(outcome)) return { found: [], isDecided: false, isUnchecked: true };
  // A kind of fault that has nothing to act on, such as a failover with no lock server, can do no harm.
  if (result.found === null)
    return { found: [], isDecided: ["none-found", "no-fault-placed"].includes(outcome) };
  // A search stops at its first goal and reports only its best, so the lesser ones are still open.
  const { kind } = result.found;
  const goals = request.goals.slice(request.goals.indexOf(kind) + 1);
  const rest = goals.length > 0 ? await reachOf({ ...request, goals }) : { found: [], isDecided: true };
  return { ...rest, found: [kind, ...rest.found] };
}

/** Searches a design under each threat in turn. Its own faults are left out. */
export async function exposureOf(design: Scenario): Promise<Exposure> {
  const exposure: Partial<Record<ThreatName, Reach>> = {};
  for (const name of THREATS) {
    const { kinds, aim, failsOver } = threatNamed(name);
    const replicas = Math.max(design.redis.replicas, failsOver ? 1 : 0);
    const scenario = { ...design, faults: [], redis: { ...design.redis, replicas } };
    exposure[name] = await reachOf({ scenario, goals: harmsOf(design), kinds, aim });
  }
  return exposure as Exposure;
}
