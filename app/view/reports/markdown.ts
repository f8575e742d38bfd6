import { markdownTable } from "markdown-table";
import type { Table } from "./table";

/** What can start markup within a line: in CommonMark, or in GitHub's tables, maths, mentions and bare links. */
const MARKUP = /[\\`*_~[\]<>|&#$@]|:(?=\S)|(?<=www)\./gi;

/** What can start a list at the start of a line. */
const MARKER = /^[-+](?!\d)|(?<=^\d+)[.)](?= |$)/;

/** Text that renders as that text and nothing more, wherever in a line it stands. */
export const markdownText = (text: string): string =>
  text
    .replace(/[\p{Cc}\u2028\u2029]+/gu, " ")
    .trim()
    .replace(MARKUP, "\\$&")
    .replace(MARKER, "\\$&");

/** Columns of numbers are aligned to the right. */
export function markdownOf(table: Table): string {
  const [heading = [], ...body] = table;
  return markdownTable(
    table.map((row) => row.map((cell) => markdownText(String(cell ?? "")))),
    { align: heading.map((_, column) => (body.some((row) => typeof row[column] === "number") ? "r" : "")) },
  );
}
