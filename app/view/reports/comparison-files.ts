import type { Scenario } from "../../../sim/scenario/schema";
import type { Divergence } from "../../../sim/story/compare/divergence";
import { t } from "../../words";
import { describeDivergence } from "../../words/compare";
import { describeFault } from "../../words/faults";
import { notesOn } from "../../words/notes";
import { plain } from "../../words/phrase";
import { type Compared, comparisonNotes, comparisonTable } from "./comparison";
import { csvOf } from "./csv";
import { markdownOf, markdownText } from "./markdown";

export function comparisonCsv(rows: readonly Compared[]): string {
  const notes = [t("compare.column.notes"), ...rows.map((each) => notesOn(each).map(plain).join("\n"))];
  return csvOf(comparisonTable(rows).map((cells, index) => [...cells, notes[index] ?? null]));
}

const bullets = (heading: string, items: readonly string[]): string[] =>
  items.length === 0 ? [] : [`**${heading}**`, items.map((item) => `- ${markdownText(item)}`).join("\n")];

/** The table, with all that a reader who never saw the page needs to judge it. */
export function comparisonMarkdown(
  title: string,
  { shop, seed, faults }: Scenario,
  rows: readonly Compared[],
  divergence: Divergence | null,
): string {
  const clients = rows[0]?.verdict.clients ?? new Set<string>();
  const blocks = [
    `## ${markdownText(title)}`,
    t("compare.given", { count: clients.size, stock: shop.stock, seed: String(seed) }),
    ...(faults.length === 0 ? [t("compare.noFaults")] : []),
    ...bullets(
      t("compare.faults"),
      faults.map((fault) => plain(describeFault(fault, clients))),
    ),
    markdownOf(comparisonTable(rows)),
    markdownText(plain(describeDivergence(divergence, rows))),
    ...bullets(t("compare.column.notes"), comparisonNotes(rows)),
    t("compare.oneRun"),
  ];
  return `${blocks.join("\n\n")}\n`;
}
