import type { ReactNode } from "react";
import { LOCKS } from "../../../sim/names";
import type { Flaws } from "../../../sim/search/settings";
import type { SweepNumber } from "../../../sim/search/sweep/request";
import { type SweepSettings, VARIABLE_NAMES } from "../../../sim/search/sweep/settings";
import { t } from "../../words";
import { presetName } from "../../words/presets";
import { rateUnit, variableName } from "../../words/sweep";
import { type Notation, NUMBER, TIME, TIMES } from "../../words/typed";
import { binderFor, TicksField } from "../analysis/fields";
import { ChoiceField } from "../ui/field/ChoiceField";
import { TypedField } from "../ui/field/TypedField";

interface Props {
  readonly settings: SweepSettings;
  readonly flaws: Flaws<SweepSettings>;
  readonly onChange: (changes: Partial<SweepSettings>) => void;
  /** It follows the choice of locks. */
  readonly children: ReactNode;
}

const GROUPS = {
  load: ["buyers", "buyersPerSecond", "workMedianMs", "workP99Ms"],
  faults: [
    "pausesPerHour",
    "pauseMedianMs",
    "pauseP99Ms",
    "crashesPerHour",
    "failoversPerHour",
    "replicationMs",
  ],
} as const;

function notationOf(field: SweepNumber): Notation<number> {
  const unit = rateUnit(field);
  if (unit !== undefined) return { ...NUMBER, unit: () => unit };
  return field.endsWith("Ms") ? TIME : NUMBER;
}

export function SweepForm({ settings, flaws, onChange, children }: Props): ReactNode {
  const bind = binderFor(settings, flaws, onChange);
  const number = (field: SweepNumber): ReactNode => (
    <TypedField key={field} {...bind(field)} label={t(`sweep.field.${field}`)} notation={notationOf(field)} />
  );
  return (
    <>
      <section className="card group">
        <h2>{t("sweep.group.vary")}</h2>
        <ChoiceField
          {...bind("vary")}
          label={t("sweep.field.vary")}
          choices={VARIABLE_NAMES}
          nameOf={variableName}
          onChange={(vary) => onChange({ vary, values: undefined })}
        />
        <TypedField {...bind("values")} label={t("sweep.field.values")} notation={TIMES} isWide />
        {number("sales")}
        <TicksField {...bind("locks")} label={t("sweep.field.locks")} choices={LOCKS} nameOf={presetName} />
        {children}
      </section>
      {(["load", "faults"] as const).map((group) => (
        <section key={group} className="card group">
          <h2>{t(`sweep.group.${group}`)}</h2>
          {GROUPS[group].filter((field) => field !== settings.vary).map(number)}
        </section>
      ))}
    </>
  );
}
