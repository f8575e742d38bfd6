import { violationKinds } from "../../sim/checks/expectation";
import { mishapsOf } from "../../sim/checks/mishaps";
import type { Verdict } from "../../sim/checks/verdict";
import { WORST_FIRST } from "../../sim/names";
import { changesOf } from "../../sim/scenario/overlay";
import type { Row } from "../../sim/scenario/rows";
import type { Divergence } from "../../sim/story/compare/divergence";
import { t } from ".";
import { describeChange } from "./edit";
import { compare } from "./en/compare";
import { addWords } from "./i18n";
import { list, type Phrase, phrase } from "./phrase";
import { presetName } from "./presets";
import { duration } from "./time";
import { mishapName, resultName, violationName } from "./verdict";

addWords("compare", { en: compare, zh: () => import("./zh/compare") });

/** What a row sets besides its lock. */
export const rowSettings = (row: Row): string[] =>
  changesOf(row)
    .filter(({ field }) => field !== "preset")
    .map(describeChange);

export function rowName(row: Row): string {
  const lock = presetName(row.lock.preset);
  const settings = rowSettings(row);
  return settings.length > 0 ? t("compare.named", { lock, settings: list(settings) }) : lock;
}

/** Rows that would have one name are told apart by their places. */
export function rowNames(runs: readonly { readonly row: Row }[]): string[] {
  const names = runs.map(({ row }) => rowName(row));
  return names.map((name, at) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : t("compare.numbered", { name, place: at + 1 }),
  );
}

/** The kinds of violation, the worst first, or what there is to say of a run with none. */
export function verdictNames(verdict: Verdict): string[] {
  const kinds = violationKinds(verdict);
  if (kinds.length > 0) return WORST_FIRST.filter((kind) => kinds.includes(kind)).map(violationName);
  if (verdict.doubt) return [t("compare.inconclusive")];
  const [mishap] = mishapsOf(verdict);
  return [mishap ? mishapName(mishap) : t("compare.clean")];
}

export function describeDivergence(
  divergence: Divergence | null,
  runs: readonly { readonly row: Row }[],
): Phrase {
  if (divergence === null) return phrase("compare.same");
  const { turn, atMs, side, lacking } = divergence;
  const names = rowNames(runs);
  const slots = {
    time: duration(atMs),
    name: names[side] ?? "",
    others: list(
      names.filter((_, at) => lacking.includes(at)),
      "or",
    ),
  };
  if (turn.kind === "violation") return phrase(`compare.differ.${turn.violation}`, slots);
  const who = { client: turn.client };
  return turn.kind === "entry"
    ? phrase("compare.differ.entry", { ...slots, who, place: turn.place })
    : phrase("compare.differ.answer", { ...slots, who, result: resultName(turn.result) });
}
