import { startEngine } from "../engine/engine";
import { createLab } from "../lab/store";

// A worker of its own, so that giving up a long comparison does not end the Lab's run.
const engine = startEngine();

/** A Lab whose setups have rows. Opening, editing, undoing and the cursor all work as they do there. */
export const comparisons = createLab({ ...engine, playback: engine.compare });
