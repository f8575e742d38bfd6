import type { Overlay } from "./overlay";
import type { Problem } from "./problem";
import { validateScenario } from "./read";
import { VERSION } from "./versions";

export type OverlayReading =
  { readonly ok: true; readonly overlay: Overlay } | { readonly ok: false; readonly problems: Problem[] };

/** Checks an overlay from outside as a file's `fix.change` is checked, so that it gets the same messages. */
export function validateOverlay(change: unknown): OverlayReading {
  const fix = { summary: "", change, expect: {} };
  const reading = validateScenario({ version: VERSION, clients: { count: 1 }, fix });
  if (reading.ok) return { ok: true, overlay: reading.scenario.fix?.change ?? {} };
  const depth = ["fix", "change"].length;
  return { ok: false, problems: reading.problems.map((each) => ({ ...each, path: each.path.slice(depth) })) };
}
