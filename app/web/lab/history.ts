const MOST_UNDOS = 200;

export interface History<Entry> {
  /** The nearest last. */
  readonly past: readonly Entry[];
  readonly present: Entry;
  /** The nearest first. */
  readonly future: readonly Entry[];
  /** What made the present, if it may still be going on. */
  readonly gesture?: symbol;
}

/** Without the gesture that made the present. */
export const retracted = <Entry>(history: History<Entry>): History<Entry> => ({
  ...(undone(history) ?? history),
  future: [],
});

/** Entries of one gesture, such as the digits of a number, are undone together. */
export function recorded<Entry>(
  history: History<Entry> | null,
  present: Entry,
  gesture?: symbol,
): History<Entry> {
  if (history === null) return { past: [], present, future: [] };
  const isSequel = gesture !== undefined && gesture === history.gesture;
  const past = isSequel ? history.past : [...history.past, history.present].slice(-MOST_UNDOS);
  return { past, present, future: [], gesture };
}

export function undone<Entry>({ past, present, future }: History<Entry>): History<Entry> | null {
  const last = past.at(-1);
  return last === undefined ? null : { past: past.slice(0, -1), present: last, future: [present, ...future] };
}

export function redone<Entry>({ past, present, future }: History<Entry>): History<Entry> | null {
  const [next, ...rest] = future;
  return next === undefined ? null : { past: [...past, present], present: next, future: rest };
}
