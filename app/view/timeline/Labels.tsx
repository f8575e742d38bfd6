import { type CSSProperties, Fragment, type ReactNode } from "react";
import type { Label, Point } from "./layout/labels";

export function Labels({ labels }: { readonly labels: readonly Label[] }): ReactNode {
  return labels.map((label) => {
    const { text, on, tone, face, left, right, top, bottom, slidePx, pointsAt } = label;
    const extent = {
      "--left": Math.ceil(left),
      "--right": Math.floor(right),
      "--slide": Math.floor(slidePx),
    };
    return (
      <Fragment key={`${left} ${top}`}>
        {pointsAt && leader(label, pointsAt)}
        <text
          className={`on-${on} ${face} ${tone}`}
          x={left}
          y={(top + bottom) / 2}
          style={extent as CSSProperties}
        >
          {text}
        </text>
      </Fragment>
    );
  });
}

function leader({ left, right, top, bottom, tone }: Label, { x, y }: Point): ReactNode {
  const [x1, y1] = [Math.max(left + 2, Math.min(right - 2, x)), y < top ? top + 1 : bottom - 1];
  return <line className={`leader ${tone}`} x1={x1} y1={y1} x2={x} y2={y} />;
}
