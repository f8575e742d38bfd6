import { type ReactNode, useId } from "react";
import "./field.css";
import { useRefusal } from "./refusals";

/** What ties a control to its label and its help. */
export interface Ties {
  readonly id: string;
  readonly "aria-describedby": string;
  readonly "aria-invalid": boolean;
}

export interface Labels {
  readonly label: string;
  readonly help?: string;
  /** Why the value that is shown cannot be used. */
  readonly refusal?: string;
  /** For a toolbar: the label goes inside the control's box, and a refusal floats below it. */
  readonly isCompact?: boolean;
}

interface Props extends Labels {
  readonly children: (ties: Ties) => ReactNode;
}

/** A label, a control and a line of help, which gives way to what is wrong with the value. */
export function Labelled({ label, help, refusal, isCompact, children }: Props): ReactNode {
  const id = useId();
  const isRefused = refusal !== undefined;
  useRefusal(id, isRefused);
  return (
    <div className={isCompact ? "field compact" : "labelled"} title={isCompact ? help : undefined}>
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": `${id}-help`, "aria-invalid": isRefused })}
      <p id={`${id}-help`} className={isRefused ? "inked tone-bad" : "inked tone-muted"} aria-live="polite">
        {refusal ?? (isCompact ? undefined : help)}
      </p>
    </div>
  );
}
