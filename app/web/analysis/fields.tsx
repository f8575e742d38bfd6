// The shared fields, for settings whose flaws the engine's own rules find.

import { type ReactNode, useId } from "react";
import { LOCKS, type Preset } from "../../../sim/names";
import type { Flaws } from "../../../sim/search/settings";
import type { Variable } from "../../../sim/search/sweep/request";
import { presetName } from "../../words/presets";
import { describeFlaw } from "../../words/settings";
import { variableName } from "../../words/sweep";
import { useRefusal } from "../ui/field/refusals";
import type { Choices } from "../ui/Picker";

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

interface TicksProps<Choice> extends Binding<readonly Choice[]>, Choices<Choice> {
  readonly label: string;
}

/** A box to tick for each choice. */
export function TicksField<Choice extends string>(props: TicksProps<Choice>): ReactNode {
  const { label, refusal, value, onChange, choices, nameOf } = props;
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
