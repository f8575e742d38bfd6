import type { ReactNode } from "react";
import type { Preset } from "../../../sim/names";
import type { Knob } from "../../course/challenges/challenge";
import { fieldHelp, fieldLabel, valueName } from "../../words/edit";
import { presetSummary } from "../../words/presets";

interface Props {
  readonly knobs: readonly Knob[];
  readonly picks: readonly number[];
  readonly onChange: (picks: readonly number[]) => void;
}

/** The settings that a repair may change, each with all its values in view. */
export function Knobs({ knobs, picks, onChange }: Props): ReactNode {
  return knobs.map(({ section, field, values }, at) => {
    const path = [section, field];
    const pick = picks[at] as number;
    return (
      <fieldset key={field} className="knob">
        <legend>{fieldLabel(path)}</legend>
        {values.map((value, place) => (
          <label key={String(value)} className="button">
            <input
              type="radio"
              name={field}
              checked={place === pick}
              onChange={() => onChange(picks.with(at, place))}
            />
            {valueName(path, value)}
          </label>
        ))}
        <p>{field === "preset" ? presetSummary(values[pick] as Preset) : fieldHelp(path)}</p>
      </fieldset>
    );
  });
}
