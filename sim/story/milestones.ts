import type { Milestone } from "../names";
import type { Trace } from "../trace/events";

/** A featured client's arrival at a milestone. */
export interface Reached {
  readonly client: string;
  readonly milestone: Milestone;
  readonly atMs: number;
  readonly event: number;
}

export const milestonesOf = ({ facts }: Trace, featured: ReadonlySet<string>): Reached[] =>
  facts.flatMap((fact) =>
    fact.kind === "milestone" && featured.has(fact.client)
      ? [{ client: fact.client, milestone: fact.milestone, atMs: fact.atMs, event: fact.index }]
      : [],
  );
