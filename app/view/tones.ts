import type { Verdict } from "../../sim/checks/verdict";

/** The class that gives an element its colour. */
export type Tone = `tone-${"text" | "muted" | "bad" | "good" | "unsure" | "fault" | `client-${number}`}`;

/** The palette's size. */
const COLOURS = 6;

export function clientTone(featured: readonly string[], client: string | null | undefined): Tone {
  const place = client == null ? -1 : featured.indexOf(client);
  return place < 0 ? "tone-muted" : `tone-client-${place % COLOURS}`;
}

/** Whether this count of a verdict is the harm itself, to be shown in red. */
export const isHarmful = (count: string, { oversold, effects }: Verdict): boolean =>
  (count === "oversold" && oversold > 0) || (count === "effects" && effects > 1);
