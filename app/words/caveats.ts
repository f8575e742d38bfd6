import type { Caveat } from "../../sim/playback/caveats";
import { t } from ".";

export const describeCaveat = (caveat: Caveat): string => t(`caveat.${caveat}`);
