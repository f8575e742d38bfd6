import { isNear, type Label } from "../../view/timeline/layout/labels";

const CLEARANCE_PX = 1;

/** The cursor's line at `x` as a CSS image, broken wherever it would cut through a label. */
export function cursorLine(labels: readonly Label[], x: number): string {
  const gaps = labels
    .filter((label) => isNear(label, x, CLEARANCE_PX))
    .sort((one, other) => one.top - other.top)
    .map(({ top, bottom }) => `currentcolor 0 ${top}px, transparent 0 ${bottom}px, `);
  return `linear-gradient(${gaps.join("")}currentcolor 0 100%)`;
}
