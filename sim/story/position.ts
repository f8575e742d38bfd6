/** A time, and the index of the last trace event that has happened by then. */
export interface Position {
  readonly event: number;
  readonly atMs: number;
}
