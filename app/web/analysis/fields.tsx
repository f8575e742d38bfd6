// The shared fields, for settings whose flaws the engine's own rules find.
import { type ReactNode, useId } from "react";
import { LOCKS, type Preset } from "../../../sim/names";
import type { Flaws } from "../../../sim/search/settings";
import type { Variable } from "../../../sim/search/sweep/request";
import { presetName } from "../../words/presets";
import { describeFlaw } from "../../words/settings";
import { variableName } from "../../words/sweep";
import { Labelled } from "../ui/field/Labelled";
import { useRefusal } from "../ui/field/refusals";

const nameInForms = (id: string): string =>
  LOCKS.includes(id as Preset) ? presetName(id as Preset) : variableName(id as Variable);

/** What ties a field to one of a page's settings. */
interface Binding<Value> {
  readonly name: string;
  readonly value: Value;
  readonly refusal?: string;
  readonly onChange: (value: Value) => void;
}

export const binderFor =
  <Settings,>(settings: Settings, flaws: Flaws<Settings>, change: (changes: Partial<Settings>) => void) =>
  <Name extends keyof Settings & string>(name: Name): Binding<Settings[Name]> => ({
    name,
    value: settings[name],
    refusal: flaws[name] && describeFlaw(flaws[name], nameInForms),
    onChange: (value) => change({ [name]: value } as Record<string, unknown> as Partial<Settings>),
  });

interface Choices<Choice> {
  readonly label: string;
  readonly choices: readonly Choice[];
  readonly nameOf: (choice: Choice) => string;
}

export function ChoiceField<Choice extends string>({
  label,
  refusal,
  value,
  onChange,
  choices,
  nameOf,
}: Omit<Binding<Choice>, "name"> & Choices<Choice>): ReactNode {
  return (
    <Labelled label={label} refusal={refusal}>
      {(ties) => (
        <span className="field">
          <select {...ties} value={value} onChange={({ target }) => onChange(target.value as Choice)}>
            {!choices.includes(value) && <option value={value} disabled />}
            {choices.map((choice) => (
              <option key={choice} value={choice}>
                {nameOf(choice)}
              </option>
            ))}
          </select>
        </span>
      )}
    </Labelled>
  );
}

/** A box to tick for each choice. */
export function TicksField<Choice extends string>({
  label,
  refusal,
  value,
  onChange,
  choices,
  nameOf,
}: Binding<readonly Choice[]> & Choices<Choice>): ReactNode {
  const id = useId();
  useRefusal(id, refusal !== undefined);
  return (
    <fieldset id={id} className="ticks" aria-describedby={`${id}-help`} tabIndex={-1}>
      <legend>{label}</legend>
      {choices.map((choice) => (
        <label key={choice}>
          <input
            type="checkbox"
            aria-invalid={refusal !== undefined}
            checked={value.includes(choice)}
            onChange={({ target }) =>
              onChange(choices.filter((each) => (each === choice ? target.checked : value.includes(each))))
            }
          />
          {nameOf(choice)}
        </label>
      ))}
      <p id={`${id}-help`} className="inked tone-bad" aria-live="polite">
        {refusal}
      </p>
    </fieldset>
  );
}
