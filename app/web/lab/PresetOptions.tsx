import type { ReactNode } from "react";
import { PRESETS } from "../../../sim/names";
import { presetName } from "../../words/presets";

export function PresetOptions(): ReactNode {
  return PRESETS.map((preset) => (
    <option key={preset} value={preset}>
      {presetName(preset)}
    </option>
  ));
}
