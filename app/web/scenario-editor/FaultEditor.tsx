import { type ReactNode, use, useMemo, useState } from "react";
import type { Fault } from "../../../sim/faults";
import type { Trigger } from "../../../sim/faults/trigger";
import { validateScenario } from "../../../sim/scenario/read";
import { isSame } from "../../../sim/scenario/revise";
import { t } from "../../words";
import { describeFault } from "../../words/faults";
import { Button } from "../ui/Button";
import { createDrafts } from "../ui/drafts";
import { showRefused } from "../ui/field/refusals";
import { FieldOwner } from "../ui/field/typing";
import { Sentence } from "../ui/Sentence";
import { clientsOf } from "./cast";
import { FaultFields } from "./form/FaultForm";
import { type EditorProps, Form, useForm } from "./form/Form";
import { newFault, retimed, withFault } from "./new-fault";

interface Props extends EditorProps {
  readonly index: number;
  /** Buttons to go below. */
  readonly children?: ReactNode;
}

/** A form for one of a scenario's faults. It is large: load it on demand. */
export function FaultEditor({ index, children, ...editor }: Props): ReactNode {
  const { scenario } = editor;
  return (
    <Form {...editor}>
      <div className="pill tone-fault">
        <Sentence of={describeFault(scenario.faults[index] as Fault, new Set(clientsOf(scenario)))} />
      </div>
      <FaultFields index={index} />
      <div className="actions">{children}</div>
    </Form>
  );
}

/** A fault that has not been added yet, and the trigger that it was offered with. */
interface Unadded {
  readonly fault: Fault;
  readonly trigger: Trigger;
}

const unadded = createDrafts("new-fault", {
  isSound: (value): value is Unadded => (value as Unadded | null)?.fault instanceof Object,
});

/** A form for a fault that joins the scenario only when the user says so. */
export function FaultAdder({
  scenario,
  onChange,
  trigger: triggerNow,
}: EditorProps & { readonly trigger: Trigger }): ReactNode {
  const owner = `${use(FieldOwner)}/new fault`;
  const [trigger] = useState(triggerNow);
  const kept = unadded.use(owner);
  const added = useMemo(() => {
    const fault = kept && (isSame(kept.trigger, trigger) ? kept.fault : retimed(kept.fault, trigger));
    const reading = fault && validateScenario(withFault(scenario, fault));
    return reading?.ok ? reading.scenario : withFault(scenario, newFault(scenario, "pause", trigger));
  }, [scenario, kept, trigger]);
  const index = scenario.faults.length;

  function add(): void {
    unadded.set(owner, undefined);
    onChange(added);
  }
  return (
    <FieldOwner value={owner}>
      <FaultEditor
        scenario={added}
        index={index}
        onChange={({ faults }) => unadded.set(owner, { fault: faults[index] as Fault, trigger })}
      >
        <AddButton onClick={add} />
      </FaultEditor>
    </FieldOwner>
  );
}

function AddButton({ onClick }: { readonly onClick: () => void }): ReactNode {
  const { isRefused } = useForm();
  return (
    <Button
      className="primary"
      aria-disabled={isRefused}
      onClick={({ currentTarget }) =>
        isRefused ? showRefused(currentTarget.closest(".form") ?? document) : onClick()
      }
    >
      {t("edit.add")}
    </Button>
  );
}
