import { type ComponentProps, type ReactNode, use } from "react";
import { useStore } from "zustand";
import type { Scenario } from "../../../sim/scenario/schema";
import { isSale } from "../../../sim/scenario/workload";
import { t } from "../../words";
import { withoutSpoilers } from "../lab/hidden-verdict";
import type { LabStore } from "../lab/store";
import { discardEdits } from "../scenario-editor/form/Form";
import { ScenarioForm } from "../scenario-editor/ScenarioForm";
import { Button } from "../ui/Button";
import { FieldOwner } from "../ui/field/typing";
import { PLAIN_SALE } from "./view";

interface Props extends ComponentProps<typeof ScenarioForm> {
  readonly lab: LabStore;
  readonly children?: ReactNode;
}

/** The scenario to work on: a plain sale or a copy of the Lab's, and the Lab's forms to change it. */
export function Design({ lab, children, ...form }: Props): ReactNode {
  // A search or a sweep of a run that a class is to predict would tell how it ends.
  const whole = useStore(lab, (state) => (state.isVerdictHidden ? undefined : state.setup?.scenario));
  // What a scenario says of itself would not be true of it under other faults.
  const fits = whole && (isSale(whole) || form.parts?.includes("workload"));
  const inLab = fits ? withoutSpoilers(whole).scenario : undefined;
  const starts = [{ name: t("setting.design.plain"), design: PLAIN_SALE }];
  if (inLab) starts.push({ name: t("setting.design.lab"), design: { ...inLab, faults: [] } });
  if (inLab?.faults.length && form.parts?.includes("faults"))
    starts.push({ name: t("setting.design.labWithFaults"), design: inLab });
  const owner = use(FieldOwner);
  function startFrom(design: Scenario): void {
    discardEdits(owner);
    form.onChange(design);
  }
  return (
    <section className="card group">
      <h2>{t("setting.design.title")}</h2>
      <fieldset className="starts">
        <legend>{t("setting.design.from")}</legend>
        {starts.map(({ name, design }) => (
          <Button key={name} onClick={() => startFrom(design)}>
            {name}
          </Button>
        ))}
      </fieldset>
      {whole && !fits && <p className="aside">{t("setting.design.salesOnly")}</p>}
      {children}
      <ScenarioForm {...form} />
    </section>
  );
}
