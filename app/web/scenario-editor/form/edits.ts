import type { Path, Problem } from "../../../../sim/scenario/problem";
import { validateScenario } from "../../../../sim/scenario/read";
import { isSame, revised } from "../../../../sim/scenario/revise";
import type { Scenario } from "../../../../sim/scenario/schema";
import { valueAt } from "../../../../sim/scenario/shape";
import { withCast } from "../cast";
import { withValue } from "./fields";

/** One value to set. In a list of edits, no path leads into another's. */
export interface Edit {
  readonly path: Path;
  readonly value?: unknown;
  /** What the scenario had there. */
  readonly base?: unknown;
}

export const startsWith = (path: Path, start: Path): boolean => start.every((step, at) => path[at] === step);

/** An edit lapses once its value has been changed in another way, as by Undo. */
export const standing = (scenario: Scenario, edits: readonly Edit[]): Edit[] =>
  edits.filter(
    ({ path, base }) =>
      valueAt(scenario, path.slice(0, -1)) instanceof Object && isSame(valueAt(scenario, path), base),
  );

const isRenaming = ({ path }: Edit): boolean =>
  path[0] === "clients" && (path[2] === "id" || path[2] === "service");

/** It may be invalid. Faults follow a buyer's new name. */
export function withEdits(scenario: Scenario, edits: readonly Edit[]): Scenario {
  const edited = edits.reduce((whole, { path, value }) => withValue(whole, path, value), scenario);
  return edits.some(isRenaming) ? withCast({ ...edited, clients: scenario.clients }, edited.clients) : edited;
}

export const readEdited = (scenario: Scenario, edits: readonly Edit[]): ReturnType<typeof validateScenario> =>
  validateScenario(revised(scenario, withEdits(scenario, edits)));

export function problemsOf(scenario: Scenario, edits: readonly Edit[]): readonly Problem[] {
  const reading = edits.length > 0 ? readEdited(scenario, edits) : undefined;
  return reading?.ok === false ? reading.problems : [];
}

export interface Outcome {
  /** Left out if no edit can be applied. */
  readonly applied?: Scenario;
  readonly held: readonly Edit[];
}

/**
 * Applies a new edit with as many of the held ones as it makes good, and holds the rest. Some need each other, as
 * the two ends of a range do, but one that stays bad keeps no other back.
 */
export function afterEdit(scenario: Scenario, held: readonly Edit[], path: Path, value: unknown): Outcome {
  const outer = held.find((edit) => startsWith(path, edit.path));
  const latest: Edit = outer
    ? { ...outer, value: withValue(outer.value, path.slice(outer.path.length), value) }
    : { path, value, base: valueAt(scenario, path) };
  const others = held.filter((edit) => !startsWith(edit.path, latest.path));
  const neighbours = [1, 2].map((depth) =>
    others.filter((edit) => startsWith(edit.path, path.slice(0, depth))),
  );
  for (const company of others.length > 0 ? [others, ...neighbours, []] : [others]) {
    const reading = readEdited(scenario, [...company, latest]);
    if (reading.ok)
      return { applied: reading.scenario, held: others.filter((edit) => !company.includes(edit)) };
  }
  return { held: [...others, latest] };
}
