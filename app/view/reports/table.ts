/** A number stays a number, so that a spreadsheet can add it up. Null is an empty cell. */
export type TableCell = string | number | null;

/** Rows of cells. The first row is the heading. */
export type Table = readonly (readonly TableCell[])[];
