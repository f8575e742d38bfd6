import { type CSSProperties, createElement, memo, type ReactNode, useId } from "react";
import { t } from "../../words";
import { runName } from "../../words/presets";
import { Labels } from "./Labels";
import type { Drawing } from "./layout/picture";

interface Props {
  readonly drawing: Drawing;
}

/** The lanes' names, which stay in view while the picture scrolls. */
export const LaneNames = memo(function LaneNames({ drawing: { plot } }: Props): ReactNode {
  return (
    <div className="lane-names" aria-hidden="true">
      {plot.lanes.map(({ kind, name, title, subtitle, y }) => (
        <div
          key={`${kind} ${name}`}
          style={{ top: y }}
          title={title}
          className={kind === "client" ? plot.toneOf(name) : "tone-text"}
        >
          <b className="inked">{title}</b>
          {subtitle && <span>{subtitle}</span>}
        </div>
      ))}
    </div>
  );
});

/** Every layer's marks, and the labels that lie on them. The veil over the future dims these. */
export const Marks = memo(function Marks({ drawing: { plot, marks, labels } }: Props): ReactNode {
  const hatch = useId();
  const name = runName(plot.run);
  return (
    <svg
      width={plot.axis.width}
      height={plot.height}
      role="img"
      aria-label={t("timeline.picture", { name })}
      style={{ "--hatch": `url("#${hatch}")` } as CSSProperties}
    >
      <pattern
        id={hatch}
        className="hatch"
        width={7}
        height={7}
        patternUnits="userSpaceOnUse"
        patternTransform="rotate(45)"
      >
        <rect width={7} height={7} />
        <path d="M1 0v7" />
      </pattern>
      {createElement("g", null, ...marks)}
      <Labels labels={labels.filter(({ on }) => on !== "ground")} />
    </svg>
  );
});

/** The labels in the open. They lie over the veil, so that they read as well in the future as in the past. */
export const OpenLabels = memo(function OpenLabels({ drawing: { plot, labels } }: Props): ReactNode {
  return (
    <svg className="open-labels" width={plot.axis.width} height={plot.height} aria-hidden="true">
      <Labels labels={labels.filter(({ on }) => on === "ground")} />
    </svg>
  );
});
