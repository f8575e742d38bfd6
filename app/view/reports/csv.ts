import { stringify } from "csv-stringify/browser/esm/sync";
import type { Table } from "./table";

/** The byte-order mark tells Excel that this is UTF-8. Text that would start a formula gets an apostrophe. */
export const csvOf = (table: Table): string =>
  stringify([...table], {
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    // Some locales split cells at a semicolon, which would let a formula start after one.
    quoted_string: true,
  });
