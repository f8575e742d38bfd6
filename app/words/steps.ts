import type { Violation } from "../../sim/checks/verdict";
import type { Narration } from "../../sim/story/situations";
import type { Step } from "../../sim/story/steps";
import { describeCause } from "./causes";
import { type Clients, list, namerFor, type Params, type Phrase, phrase } from "./phrase";
import { duration } from "./time";
import { describeViolation } from "./verdict";

const MOST_NAMES = 6;

function describeNarration({ situation, ...facts }: Narration, clients: Clients): Phrase {
  const named = namerFor(clients);
  const params: Record<string, Params[string]> = {};
  for (const [slot, fact] of Object.entries(facts)) {
    if (typeof fact === "string") params[slot] = slot === "server" ? fact : named(fact);
    else if (typeof fact === "number") params[slot] = fact;
    else if (fact !== undefined) params[slot] = list(fact.map(named), "and", MOST_NAMES);
  }
  return phrase(`step.${situation}`, { ...params, span: duration(facts.spanMs ?? 0) });
}

/** What happens in a step, and then what is wrong with that, as whole sentences. */
export function describeStep(step: Step, clients: Clients): { news: Phrase | null; wrongs: Phrase[] } {
  const { narration, cause, violations } = step;
  const news = narration
    ? describeNarration(narration, clients)
    : cause && phrase("step.cause", { cause: describeCause(cause) });
  return { news: news ?? null, wrongs: describeWrongs(violations) };
}

/** What several masters suffer at once is said once. */
export const describeWrongs = (violations: readonly Violation[]): Phrase[] => [
  ...new Map(
    violations.map((found) => [`${found.kind} ${found.clients}`, describeViolation(found)]),
  ).values(),
];
