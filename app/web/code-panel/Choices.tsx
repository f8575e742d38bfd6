import type { ReactNode } from "react";

interface Props<Choice> {
  readonly label: string;
  readonly choices: readonly Choice[];
  readonly chosen: Choice;
  readonly nameOf: (choice: Choice) => string;
  readonly onChoose: (choice: Choice) => void;
}

/** Plain buttons, since true tabs would take the arrow keys away from stepping. */
export function Choices<Choice extends string | number>(props: Props<Choice>): ReactNode {
  const { label, choices, chosen, nameOf, onChoose } = props;
  return (
    <fieldset className="choices" aria-label={label}>
      {choices.map((choice) => (
        <button key={choice} type="button" aria-pressed={choice === chosen} onClick={() => onChoose(choice)}>
          {nameOf(choice)}
        </button>
      ))}
    </fieldset>
  );
}
