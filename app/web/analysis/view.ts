import { useMemo } from "react";
import { validateScenario } from "../../../sim/scenario/read";
import { type Scenario, type ScenarioFile, scenarioSchema } from "../../../sim/scenario/schema";
import { fileOf } from "../../../sim/scenario/write";
import type { PageProps } from "../shell/pages";

type Viewed = Pick<PageProps, "view" | "onView">;
type Fields = Partial<Record<string, unknown>>;

export interface Kept<Value> {
  readonly value: Value;
  /** Whether the link held something of the wrong shape, for which the default now stands. */
  readonly isDamaged: boolean;
}

const shapeOf = (value: unknown): string =>
  Array.isArray(value) ? "array" : value === null ? "null" : typeof value;

const fieldsIn = (view: unknown): Fields => (shapeOf(view) === "object" ? (view as Fields) : {});

/**
 * A page's settings, which live in its address. Only their shapes are checked here: a value that is out of
 * range reaches the form, which explains it, whether it was typed or came in a link.
 */
export function useSettings<Settings extends object>(
  { view, onView }: Viewed,
  defaults: Settings,
): Kept<Settings> & { change(changes: Partial<Settings>): void } {
  const kept = useMemo(() => {
    const given = fieldsIn(view);
    let isDamaged = false;
    const fields = Object.entries(defaults).map(([field, fallback]) => {
      // JSON writes the NaN of an empty field as null.
      const value = given[field] === null ? Number.NaN : given[field];
      if (shapeOf(value) === shapeOf(fallback)) return [field, value];
      isDamaged ||= value !== undefined;
      return [field, fallback];
    });
    return { value: Object.fromEntries(fields) as Settings, isDamaged };
  }, [view, defaults]);
  return {
    ...kept,
    change: (changes) => onView({ design: fieldsIn(view).design, ...kept.value, ...changes }),
  };
}

export const PLAIN_SALE = scenarioSchema.parse({
  version: 2,
  clients: [{ id: "A" }, { id: "B", startMs: 50 }],
} satisfies ScenarioFile);

/** The scenario that a page works on. It is the page's own copy, since opening a finding replaces the Lab's. */
export function useDesign({ view, onView }: Viewed): Kept<Scenario> & { change(design: Scenario): void } {
  const { design } = fieldsIn(view);
  const kept = useMemo(() => {
    const reading = design === undefined ? undefined : validateScenario(design);
    return { value: reading?.ok ? reading.scenario : PLAIN_SALE, isDamaged: reading?.ok === false };
  }, [design]);
  return { ...kept, change: (next) => onView({ ...fieldsIn(view), design: fileOf(next) }) };
}
