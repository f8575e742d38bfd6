import { wentWell } from "../../sim/checks/mishaps";
import type { RunView } from "../../sim/playback/playback";
import { mixedVerdict } from "../words/mixed-verdict";
import { headline } from "../words/verdict";
import type { Tone } from "./tones";

export type Judged = Pick<RunView, "scenario" | "verdict">;

/** A run's verdict in one line, with a sign that says what its colour says. */
export function headlineOf(run: Judged): {
  readonly tone: Tone;
  readonly sign: string;
  readonly headline: string;
} {
  const { verdict } = run;
  const mixed = mixedVerdict(run);
  if (mixed) return { tone: "tone-unsure", sign: "!", headline: mixed };
  if (verdict.violations.length > 0) return { tone: "tone-bad", sign: "▲", headline: headline(verdict) };
  if (wentWell(verdict)) return { tone: "tone-good", sign: "✓", headline: headline(verdict) };
  return { tone: "tone-unsure", sign: verdict.doubt ? "?" : "!", headline: headline(verdict) };
}
