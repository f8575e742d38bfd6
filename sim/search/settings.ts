import { suggest } from "../scenario/suggest";

export interface Range {
  readonly min: number;
  readonly max: number;
  readonly isWhole: boolean;
}

export const whole = (min: number, max: number): Range => ({ min, max, isWhole: true });

/** Why one setting of a search, a matrix or a sweep was refused. */
export type SettingFlaw =
  | { readonly code: "out-of-range" | "item-out-of-range"; readonly range: Range }
  | {
      readonly code: "unknown-choice";
      readonly found: string;
      readonly choices: readonly string[];
      readonly suggestion?: string;
    }
  | { readonly code: "list-length"; readonly most: number }
  | { readonly code: "repeated" | "no-failovers" }
  | { readonly code: "below-median"; readonly medianMs: number }
  | { readonly code: "lacks-variable"; readonly locks: readonly string[]; readonly variable: string }
  | { readonly code: "kind-not-searched"; readonly kind: string };

/** Takes any value, since settings come from command lines and links as well as from forms. */
export type Rule = (value: unknown) => SettingFlaw | undefined;

export type Flaws<Settings> = Partial<Record<keyof Settings, SettingFlaw>>;

export const within =
  (range: Range, code: "out-of-range" | "item-out-of-range" = "out-of-range"): Rule =>
  (value) => {
    const fits = typeof value === "number" && value >= range.min && value <= range.max;
    return fits && (!range.isWhole || Number.isInteger(value)) ? undefined : { code, range };
  };

export const oneOf =
  (choices: readonly string[]): Rule =>
  (value) => {
    if (choices.includes(value as string)) return undefined;
    const found = typeof value === "string" ? value : JSON.stringify(value ?? null);
    return { code: "unknown-choice", found, choices, suggestion: suggest(found, choices) };
  };

export const listOf =
  (item: Rule, most: number): Rule =>
  (value) => {
    if (!Array.isArray(value) || value.length === 0 || value.length > most)
      return { code: "list-length", most };
    return (
      value.map(item).find(Boolean) ?? (new Set(value).size < value.length ? { code: "repeated" } : undefined)
    );
  };

export function flawsOf<Settings extends object>(
  settings: Settings,
  rules: { readonly [Field in keyof Settings]: Rule },
): Flaws<Settings> {
  const flaws: Flaws<Settings> = {};
  for (const field of Object.keys(rules) as (keyof Settings)[]) {
    const flaw = rules[field](settings[field]);
    if (flaw !== undefined) flaws[field] = flaw;
  }
  return flaws;
}

export const isFlawless = (flaws: object): boolean => Object.keys(flaws).length === 0;
