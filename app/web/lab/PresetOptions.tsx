import type { ReactNode } from "react";
import { PRESETS } from "../../../sim/names";
import { presetName } from "../../words/presets";
import { Options } from "../ui/Picker";

export const PresetOptions = (): ReactNode => <Options choices={PRESETS} nameOf={presetName} />;
