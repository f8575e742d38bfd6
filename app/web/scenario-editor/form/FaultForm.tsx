import type { ReactNode } from "react";
import { type Fault, strikes } from "../../../../sim/faults";
import type { Path } from "../../../../sim/scenario/problem";
import { t } from "../../../words";
import { describeFault } from "../../../words/faults";
import { Button } from "../../ui/Button";
import { ChoiceField } from "../../ui/field/ChoiceField";
import { Sentence } from "../../ui/Sentence";
import { clientsOf, serversOf } from "../cast";
import { afterFirstRead, hasOwnClock, newFault, retimed, retyped } from "../new-fault";
import { FieldRow, Fields } from "./controls";
import { Items } from "./Fold";
import { useForm } from "./Form";
import { FAULT_FIELDS, type Field, WHEN_FIELDS } from "./fields";

/** Of a crowd, only so many are offered by name. */
const MOST_CLIENTS = 24;
const TYPE: Field = { name: "type", isOptional: false, kind: "choice", choices: [...FAULT_FIELDS.keys()] };

const offering = (names: readonly string[], fields: readonly Field[]): Field[] =>
  fields.map((field) => (field.kind === "text" ? { ...field, kind: "choice", choices: names } : field));

/** The fields of one fault. It goes inside a `Form`. */
export function FaultFields({ index }: { readonly index: number }): ReactNode {
  const { scenario, applied, set } = useForm();
  const at = ["faults", index];
  const fault = scenario.faults[index] as Fault;
  const clients = clientsOf(applied).slice(0, MOST_CLIENTS);
  const servers = serversOf(applied);
  const anyone = [...clients, ...servers];
  const victims = strikes(fault, "request")
    ? clients
    : strikes(fault, "server") && !hasOwnClock(applied, fault.type)
      ? servers
      : anyone;
  const fields = FAULT_FIELDS.get(fault.type) ?? [];
  const isTrigger = ({ name }: Field): boolean => name === "atMs";
  return (
    <>
      <FieldRow
        at={at}
        field={TYPE}
        onChange={(type) => set(at, retyped(applied, fault, type as Fault["type"]))}
      />
      {strikes(fault, "network") &&
        (["one", "other"] as const).map((side, place) => (
          <Side
            key={side}
            path={[...at, "between", place]}
            legend={t(`edit.sides.${side}`)}
            names={anyone}
            chosen={fault.between[place] ?? []}
          />
        ))}
      <Fields
        at={at}
        fields={offering(
          victims,
          fields.filter((field) => !isTrigger(field)),
        )}
      />
      <ChoiceField<"when" | "atMs">
        label={t("edit.trigger.label")}
        value={fault.when ? "when" : "atMs"}
        choices={["when", "atMs"] as const}
        nameOf={(trigger) => t(`edit.trigger.${trigger}`)}
        onChange={(trigger) =>
          set(at, retimed(fault, trigger === "when" ? afterFirstRead(applied) : { atMs: 0 }))
        }
      />
      {fault.when ? (
        <Fields at={[...at, "when"]} fields={offering(clients, WHEN_FIELDS)} />
      ) : (
        <Fields at={at} fields={fields.filter(isTrigger)} />
      )}
    </>
  );
}

interface SideProps {
  readonly path: Path;
  readonly legend: string;
  readonly names: readonly string[];
  readonly chosen: readonly string[];
}

function Side({ path, legend, names, chosen }: SideProps): ReactNode {
  const { set } = useForm();
  return (
    <fieldset className="form-names">
      <legend>{legend}</legend>
      {[...new Set([...names, ...chosen])].map((name) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={chosen.includes(name)}
            onChange={({ target }) =>
              set(path, target.checked ? [...chosen, name] : chosen.filter((each) => each !== name))
            }
          />
          {name}
        </label>
      ))}
    </fieldset>
  );
}

/** Every fault of the scenario. It goes inside a `Form`. */
export function FaultList(): ReactNode {
  const { scenario, applied, problems, set } = useForm();
  const clients = new Set(clientsOf(applied));
  return (
    <>
      {scenario.faults.length === 0 && <p className="inked tone-muted">{t("edit.faults.none")}</p>}
      <Items
        list="faults"
        of={scenario.faults}
        summary={(fault, index) =>
          problems.some(({ path }) => path[0] === "faults" && path[1] === index) ? (
            <span className="inked tone-bad">{t(`edit.field.faults.type.is.${fault.type}`)}</span>
          ) : (
            <Sentence of={describeFault(fault, clients)} />
          )
        }
        removal={() => t("edit.remove")}
      >
        {(index) => <FaultFields index={index} />}
      </Items>
      <Button
        onClick={() =>
          set(["faults"], [...scenario.faults, newFault(applied, "pause", afterFirstRead(applied))])
        }
      >
        {t("edit.faults.add")}
      </Button>
    </>
  );
}
