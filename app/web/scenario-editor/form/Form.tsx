import { createContext, type ReactNode, use, useEffect, useEffectEvent, useId, useMemo } from "react";
import type { Path, Problem } from "../../../../sim/scenario/problem";
import { revised } from "../../../../sim/scenario/revise";
import type { Scenario } from "../../../../sim/scenario/schema";
import { t } from "../../../words";
import { describeInForm } from "../../../words/form-problems";
import { Button } from "../../ui/Button";
import { createDrafts } from "../../ui/drafts";
import { useIsAnyRefused, useRefusal } from "../../ui/field/refusals";
import { discardTyping, FieldOwner } from "../../ui/field/typing";
import { afterEdit, type Edit, problemsOf, readEdited, standing, withEdits } from "./edits";
import "./form.css";

export interface EditorProps {
  readonly scenario: Scenario;
  /** Gets only valid scenarios. */
  readonly onChange: (scenario: Scenario) => void;
}

interface FormState {
  /** What the fields show. It may be invalid, on the way from one valid scenario to another. */
  readonly scenario: Scenario;
  /** The last valid one, which alone is safe to compute with. */
  readonly applied: Scenario;
  /** The edits that lead from `applied` to `scenario`, and why they wait. */
  readonly held: readonly Edit[];
  readonly problems: readonly Problem[];
  /** Whether any field shows what is not in `applied`. */
  readonly isRefused: boolean;
  set(path: Path, value: unknown): void;
  /** For a change of `applied` that has many parts, and is sure to be valid. */
  replace(scenario: Scenario): void;
}

const FormContext = createContext<FormState | null>(null);

export const useForm = (): FormState => use(FormContext) as FormState;

const heldEdits = createDrafts("held-edits", {
  isSound: (value): value is readonly Edit[] =>
    Array.isArray(value) && value.every((edit) => Array.isArray(edit?.path)),
});

const hold = (owner: string, edits: readonly Edit[]): void =>
  heldEdits.set(owner, edits.length > 0 ? edits : undefined);

/** A form's drafts are apart from those of the fields around it. */
const formOf = (owner: string): string => `${owner}/form`;

/** Has the form inside this `FieldOwner` show its scenario as it is. */
export function discardEdits(owner: string): void {
  discardTyping(formOf(owner));
  hold(formOf(owner), []);
}

/** Passes its fields' valid edits on, and holds the others back with their reasons. It needs a `FieldOwner`. */
export function Form({
  scenario: applied,
  onChange,
  children,
}: EditorProps & { readonly children: ReactNode }): ReactNode {
  const outerOwner = use(FieldOwner);
  const owner = formOf(outerOwner);
  const kept = heldEdits.use(owner);
  const shown = useMemo(() => {
    const held = standing(applied, kept ?? []);
    return { held, scenario: withEdits(applied, held), problems: problemsOf(applied, held) };
  }, [applied, kept]);
  const { held, problems } = shown;
  const refusalId = useId();
  useRefusal(refusalId, problems.length > 0);
  const isRefused = useIsAnyRefused(owner) || problems.length > 0;

  // A change from outside, such as the removal of a fault, can make held edits lapse or come good.
  const catchUp = useEffectEvent(() => {
    const reading = held.length > 0 && problems.length === 0 ? readEdited(applied, held) : undefined;
    if (reading?.ok) {
      hold(owner, []);
      onChange(reading.scenario);
    } else if (held.length < (kept?.length ?? 0)) hold(owner, held);
  });
  useEffect(() => catchUp());

  function set(path: Path, value: unknown): void {
    const outcome = afterEdit(applied, held, path, value);
    hold(owner, outcome.held);
    if (outcome.applied) onChange(outcome.applied);
  }

  const replace = (scenario: Scenario): void => onChange(revised(applied, scenario));

  return (
    <div className="form">
      <FieldOwner value={owner}>
        <FormContext value={{ ...shown, applied, isRefused, set, replace }}>{children}</FormContext>
      </FieldOwner>
      {isRefused && (
        <Refusal id={refusalId} heading={t("edit.notInUse")} reasons={problems.map(describeInForm)}>
          <Button onClick={() => discardEdits(outerOwner)}>{t("edit.discard")}</Button>
        </Refusal>
      )}
    </div>
  );
}

interface RefusalProps {
  readonly id?: string;
  readonly heading: string;
  readonly reasons: readonly string[];
  readonly children?: ReactNode;
}

export function Refusal({ id, heading, reasons, children }: RefusalProps): ReactNode {
  return (
    <div id={id} tabIndex={-1} className="refusal tone-bad">
      <div role="alert">
        <b className="inked">{heading}</b>
        <ul>
          {[...new Set(reasons)].map((reason) => (
            <li key={reason}>{reason}</li>
          ))}
        </ul>
      </div>
      {children}
    </div>
  );
}
