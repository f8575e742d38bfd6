import { memo, type ReactNode } from "react";
import { Labels } from "./Labels";
import { AXIS_PX, type Picture } from "./layout/picture";

/** The times over a picture, and the length of each fold. */
export const AxisMarks = memo(function AxisMarks({
  picture: { axis, ticks },
}: {
  readonly picture: Picture;
}): ReactNode {
  return (
    <svg width={axis.width} height={AXIS_PX} aria-hidden="true">
      {axis.folds.map(({ fromMs, toMs }) => (
        <rect
          key={fromMs}
          className="fold"
          x={axis.x(fromMs)}
          width={axis.x(toMs) - axis.x(fromMs)}
          y={AXIS_PX - 17}
          height={17}
        />
      ))}
      <Labels labels={ticks} />
    </svg>
  );
});
