import type { ReactNode } from "react";
import type { Flaws } from "../../../sim/analysis/settings";
import { valuesFor } from "../../../sim/analysis/sweep/defaults";
import type { SweepNumber } from "../../../sim/analysis/sweep/request";
import { type SweepSettings, VARIABLE_NAMES } from "../../../sim/analysis/sweep/settings";
import { PRESETS } from "../../../sim/scenario/names";
import type { Scenario } from "../../../sim/scenario/schema";
import { t } from "../../words";
import { presetName } from "../../words/presets";
import { rateUnit, variableName } from "../../words/sweep";
import { ChoiceSetting, NumberSetting, NumbersSetting, SetSetting } from "../analysis/fields";

interface Props {
  readonly design: Scenario;
  readonly settings: SweepSettings;
  readonly flaws: Flaws<SweepSettings>;
  readonly onChange: (changes: Partial<SweepSettings>) => void;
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

const unitOf = (field: SweepNumber): string | undefined =>
  field.endsWith("Ms") ? t("page.milliseconds") : rateUnit(field);

export function SweepForm({ design, settings, flaws, onChange }: Props): ReactNode {
  const number = (field: SweepNumber): ReactNode => (
    <NumberSetting
      key={field}
      label={t(`sweep.field.${field}`)}
      unit={unitOf(field)}
      value={settings[field]}
      flaw={flaws[field]}
      onChange={(value) => onChange({ [field]: value })}
    />
  );
  return (
    <>
      <section className="card group">
        <h2>{t("sweep.group.vary")}</h2>
        <ChoiceSetting
          label={t("sweep.field.vary")}
          value={settings.vary}
          flaw={flaws.vary}
          choices={VARIABLE_NAMES}
          nameOf={variableName}
          onChange={(vary) => onChange({ vary, values: valuesFor(design, vary) })}
        />
        <NumbersSetting
          key={settings.vary}
          label={t("sweep.field.values")}
          unit={t("page.milliseconds")}
          value={settings.values}
          flaw={flaws.values}
          onChange={(values) => onChange({ values })}
        />
        {number("sales")}
        <SetSetting
          label={t("sweep.field.locks")}
          value={settings.locks}
          flaw={flaws.locks}
          choices={PRESETS}
          nameOf={presetName}
          onChange={(locks) => onChange({ locks })}
        />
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
