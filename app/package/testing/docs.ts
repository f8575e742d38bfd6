import { readdirSync, readFileSync } from "node:fs";
import { Marked } from "marked";

export const PAGES = [
  ...readdirSync(".").filter((name) => name.endsWith(".md")),
  ...readdirSync("docs", { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** Every token of every page, in order, each with its `page`. */
export const TOKENS = PAGES.flatMap((page) => {
  const markdown = new Marked();
  const tokens = [];
  markdown.walkTokens(
    markdown.lexer(readFileSync(page, "utf8")),
    (token) => void tokens.push({ ...token, page }),
  );
  return tokens;
});

/** A block that opens with ```json title="sale.json" is a file that the pages' commands use. */
const BLOCKS = TOKENS.filter(({ type }) => type === "code").map((block) => {
  const [, lang, file] = /^(\S*)(?: title="(.+)")?/.exec(block.lang ?? "");
  return { ...block, lang, file };
});

export const blocksIn = (...languages) => BLOCKS.filter(({ lang }) => languages.includes(lang));

/** The programs that import the package. The block after each is what it prints. */
export const API_EXAMPLES = blocksIn("js", "ts")
  .filter(({ text }) => text.includes('from "lockstep"'))
  .map((block) => ({ source: block.text, output: `${BLOCKS[BLOCKS.indexOf(block) + 1].text}\n` }));
