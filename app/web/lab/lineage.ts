import { mixText } from "../../../sim/mix";
import { canonicalJson } from "../../../sim/scenario/revise";
import { createDrafts, isText } from "../ui/drafts";
import type { Setup } from "./setup";

// A scenario's lineage names it and all that is edited from it, and so can own its drafts. A title or a file's
// name would not do: many scenarios share one, and an edit can change it.

/** A reload or Back brings only the edited scenario, so this leads from its fingerprint to its lineage. */
const lineages = createDrafts("lineages", { isSound: isText });

/** The lineage that starts with this setup. A comparison has another than its scenario alone. */
export function fingerprintOf({ scenario, rows }: Setup): string {
  const text = canonicalJson([scenario, rows !== undefined]);
  return [1, 2].map((seed) => (mixText(seed, text) >>> 0).toString(36)).join("-");
}

/** Of a setup that may have been edited from another in this tab. */
export function recallLineage(setup: Setup): string {
  const fingerprint = fingerprintOf(setup);
  return lineages.get(fingerprint) ?? fingerprint;
}

export function noteLineage(setup: Setup, lineage: string): void {
  const fingerprint = fingerprintOf(setup);
  lineages.set(fingerprint, lineage === fingerprint ? undefined : lineage);
}
