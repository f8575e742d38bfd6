import type { ReactNode } from "react";
import { LOCKS } from "../../../sim/names";
import { canGuard } from "../../../sim/scenario/workload";
import { workloadSpokenOf } from "../../words/i18n";
import { presetName } from "../../words/presets";
import { Options } from "../ui/Picker";

/** The locks that can guard the workload on screen. */
export function PresetOptions(): ReactNode {
  const shown = { workload: { type: workloadSpokenOf() } };
  return <Options choices={LOCKS.filter((preset) => canGuard(preset, shown))} nameOf={presetName} />;
}
