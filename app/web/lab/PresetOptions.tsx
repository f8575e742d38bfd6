import type { ReactNode } from "react";
import { LOCKS } from "../../../sim/names";
import { presetName } from "../../words/presets";
import { Options } from "../ui/Picker";

export const PresetOptions = (): ReactNode => <Options choices={LOCKS} nameOf={presetName} />;
