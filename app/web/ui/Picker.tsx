import type { ComponentProps, ReactNode } from "react";

interface Props<Value> extends Omit<ComponentProps<"select">, "onChange"> {
  readonly label: string;
  /** Only a screen reader gets the label. */
  readonly hidesLabel?: boolean;
  readonly onChange: (value: Value) => void;
}

/** A `<select>` in one box with its label, for a toolbar. */
export function Picker<Value extends string>(props: Props<Value>): ReactNode {
  const { label, hidesLabel, className, title, onChange, ...select } = props;
  return (
    <label className={className ? `field ${className}` : "field"} title={title}>
      <span className={hidesLabel ? "unseen" : undefined}>{label}</span>
      <select {...select} onChange={({ target }) => onChange(target.value as Value)} />
    </label>
  );
}

export interface Choices<Choice> {
  readonly choices: readonly Choice[];
  readonly nameOf: (choice: Choice) => string;
}

export function Options<Choice>({ choices, nameOf }: Choices<Choice>): ReactNode {
  return choices.map((choice) => (
    <option key={String(choice)} value={String(choice)}>
      {nameOf(choice)}
    </option>
  ));
}
