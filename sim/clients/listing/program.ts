// Kept apart from listing.ts, since only those who open the Node listing need it.

import { SCRIPT_NAMES } from "../../names";
import { asApplied } from "../../scenario/presets";
import type { Scenario } from "../../scenario/schema";
import { SCRIPTS } from "../scripts";
import { block, type Code, type CodeLine, constantOf, line, linesOf, type Note } from "./code";
import { type Helper, helpersOf, type Remark } from "./helpers";
import type { Listing } from "./listing";
import { REQUEST_NAMES } from "./request";
import { isRunnable } from "./runnable";

/** A program's comments, in the reader's language. */
export interface Wording {
  note(note: Note): string;
  remark(remark: Remark): string;
  script(source: string): string;
}

/** A Node listing, with what makes a whole module of it. Each part is a list of paragraphs. */
export interface ListedProgram {
  /** The imports and `setup`. */
  readonly before: Listing;
  readonly listing: Listing;
  /** The helpers and the Lua. */
  readonly after: Listing;
}

const verbatim = (text: string): CodeLine[] => text.split("\n").map((each) => line(each));

/** The opening backslash keeps the script to the letter, and so its errors to their line numbers. */
const templateOf = (source: string): string =>
  `\`\\\n${source.replace(/\r\n?/g, "\n").replace(/[\\`]|\$\{/g, "\\$&")}\``;

/** Null if the listing is only an illustration. */
export function programAround(listing: Listing, scenario: Scenario, wording: Wording): ListedProgram | null {
  const applied = asApplied(scenario);
  if (!isRunnable(applied)) return null;
  const code = listing.flat().flatMap(({ text }) => (text.startsWith("//") ? [] : text));
  const isUsed = (use: RegExp): boolean => code.some((text) => use.test(text));
  const helpers: Helper[] = [];
  for (const helper of helpersOf(applied)) {
    if (!isUsed(helper.use)) continue;
    helpers.push(helper);
    code.push(helper.text ?? "", helper.opens?.[1] ?? "");
  }

  const comment = (remark?: Remark): Code => remark !== undefined && `// ${wording.remark(remark)}`;
  const opened = helpers.flatMap(({ opens }) => (opens ? [opens] : []));
  const setup = [
    `let ${opened.map(([name]) => name).join(", ")};`,
    comment("setup"),
    block(
      "export default function setup({ urls })",
      opened.map(([name, value]) => `${name} = ${value};`),
      `return ${REQUEST_NAMES[applied.workload.type]};`,
    ),
  ];
  const scripts = SCRIPT_NAMES.filter((name) => isUsed(new RegExp(`eval\\(${constantOf(name)},`))).map(
    (name) =>
      verbatim(
        `const ${constantOf(name)} = ${templateOf(wording.script(scenario.scripts?.[name] ?? SCRIPTS[name]))};`,
      ),
  );
  return {
    before: [helpers.flatMap(({ imports }) => imports ?? []), setup].map(linesOf),
    listing,
    after: [
      ...helpers.flatMap(({ remark, text }) => (text ? [linesOf([comment(remark), verbatim(text)])] : [])),
      ...scripts,
    ],
  };
}

/** The module's text, which is line for line what the code panel shows. */
export function sourceOf({ before, listing, after }: ListedProgram, wording: Wording): string {
  // A note may have a client's name in it, which must not end the comment.
  const comment = (note?: Note): string =>
    note ? `// ${wording.note(note).replace(/[\r\n\u2028\u2029]/g, " ")}` : "";
  const textOf = ({ depth, text, note }: CodeLine): string =>
    "  ".repeat(depth) + [text, comment(note)].filter(Boolean).join(" ");
  return [...before, ...listing, ...after].map((lines) => `${lines.map(textOf).join("\n")}\n`).join("\n");
}
