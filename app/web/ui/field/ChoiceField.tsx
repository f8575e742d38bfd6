import type { ReactNode } from "react";
import { type Choices, Options } from "../Picker";
import { Labelled, type Labels } from "./Labelled";

interface Props<Choice> extends Labels, Choices<Choice> {
  /** One that is not among the choices shows as a blank. */
  readonly value: Choice;
  readonly onChange: (choice: Choice) => void;
}

export function ChoiceField<Choice>({
  value,
  choices,
  nameOf,
  onChange,
  ...labels
}: Props<Choice>): ReactNode {
  const choose = (text: string): void => onChange(choices.find((each) => String(each) === text) as Choice);
  return (
    <Labelled {...labels}>
      {(ties) => (
        <span className="field">
          <select {...ties} value={String(value)} onChange={({ target }) => choose(target.value)}>
            {!choices.includes(value) && <option value={String(value)} disabled />}
            <Options choices={choices} nameOf={nameOf} />
          </select>
        </span>
      )}
    </Labelled>
  );
}
