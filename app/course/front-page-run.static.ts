import { playbackOf } from "../../sim/playback/playback";
import { simulate } from "../../sim/run";
import { scenarioSchema } from "../../sim/scenario/schema";
import { scenarioFileOf } from "./cards";
import { GC_PAUSE } from "./faults";

const file = scenarioFileOf({ scenario: { lock: { preset: "token-lua" }, faults: GC_PAUSE } });

/** The build makes it, so that a phone shows it before it has downloaded the engine. */
export const FRONT_PAGE_RUN = playbackOf([simulate(scenarioSchema.parse(file))]);
