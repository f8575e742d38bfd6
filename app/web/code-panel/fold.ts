/** A gap this short takes no more room than its mark would. */
const SHORTEST_FOLD = 3;

/** The wanted lines with a neighbour on each side, and a null for each stretch that is left out. */
export function folded<Line>(
  lines: readonly Line[],
  isWanted: (line: Line, at: number) => boolean,
): (Line | null)[] {
  const wanted = lines.map(isWanted);
  const shown: (Line | null)[] = [];
  let gap: Line[] = [];
  function closeGap(): void {
    shown.push(...(gap.length < SHORTEST_FOLD ? gap : [null]));
    gap = [];
  }
  for (const [at, line] of lines.entries()) {
    if (wanted[at - 1] || wanted[at] || wanted[at + 1]) {
      closeGap();
      shown.push(line);
    } else {
      gap.push(line);
    }
  }
  closeGap();
  return shown;
}
